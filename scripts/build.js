// `npm run build`: the library (dist/ and types/) and the static site (dist/site).

import { installPackages } from './lib/packages.js';
import { main, say } from './lib/shell.js';
import { buildFromJs } from './lib/site.js';
import { ALL_VARIANTS, buildWasm } from './lib/wasm.js';

await main(async () => {
  installPackages();
  buildWasm(ALL_VARIANTS);
  await buildFromJs();
  say('the library is built, and the static site is in dist/site');
});
