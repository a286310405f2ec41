// `npm start -- [--quick] [--one-thread]`: builds what the page needs, and serves it as you edit.

import { parsePort } from '../bin/server.js';
import { installPackages } from './lib/packages.js';
import { Failure, main, readArguments, root } from './lib/shell.js';
import { buildWasm } from './lib/wasm.js';

await main(async () => {
  const args = readArguments(['--quick', '--one-thread']);
  /** @param {Error} error */
  const refuse = (error) => Promise.reject(new Failure(error.message));
  const { PORT } = process.env;
  const port = PORT ? await Promise.resolve(PORT).then(parsePort).catch(refuse) : undefined;

  installPackages();
  buildWasm(args.has('--one-thread') ? ['lab'] : ['lab', 'threads'], {
    quick: args.has('--quick'),
  });
  const { createServer } = await import('vite');
  const server = await createServer({ root, server: { port, strictPort: port !== undefined } });
  await server.listen().catch((error) => server.close().then(() => refuse(error)));
  console.log(`Nearmiss is running at ${server.resolvedUrls?.local[0]}`);
});
