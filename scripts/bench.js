// `npm run bench -- [name] [arguments]`: runs benches/<name>.js with the arguments; without a name,
// every one. The peers are installed only here.

import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { installPackages } from './lib/packages.js';
import { Failure, main, root, run } from './lib/shell.js';
import { ALL_VARIANTS, buildWasm } from './lib/wasm.js';

await main(async () => {
  const folder = join(root, 'benches');
  const scripts = readdirSync(folder)
    .filter((file) => file.endsWith('.js'))
    .sort();
  const [name, ...args] = process.argv.slice(2);
  if (name && !existsSync(join(folder, `${name}.js`))) {
    const names = scripts.map((file) => file.slice(0, -'.js'.length));
    throw new Failure(`unknown benchmark "${name}"; use one of: ${names.join(', ')}`);
  }
  await Promise.all([installPackages(folder), buildWasm(ALL_VARIANTS)]);
  for (const script of name ? [`${name}.js`] : scripts) {
    await run([process.execPath, '--expose-gc', join(folder, script), ...args]);
  }
});
