// `npm run wasm -- [core] [lab] [threads] [--quick]`: only the wasm builds; all if none is named.

import { installPackages } from './lib/packages.js';
import { chosen, main, readArguments } from './lib/shell.js';
import { ALL_VARIANTS, buildWasm } from './lib/wasm.js';

await main(() => {
  const args = readArguments([...ALL_VARIANTS, '--quick']);
  installPackages();
  buildWasm(chosen(ALL_VARIANTS, args), { quick: args.has('--quick') });
});
