// What is built from the JS sources: the static site, the type declarations and one bundle.

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { packageCommand } from './packages.js';
import { root, run } from './shell.js';

export const SITE = join(root, 'dist/site');

export async function buildSite() {
  // Imported late, since a fresh clone installs it first.
  const { build } = await import('vite');
  await build({ root, logLevel: 'warn' });
}

/** `nearmiss/import` with its parsers in one module, since a page without a bundler can't load them. */
async function buildImportBundle() {
  const { build } = await import('vite');
  /** @type {import('vite').LibraryOptions} */
  const lib = { entry: 'js/import.js', formats: ['es'], fileName: 'import' };
  const license = { fileName: 'import.licenses.md' };
  const options = { lib, license, outDir: 'dist', emptyOutDir: false };
  await build({ root, configFile: false, logLevel: 'warn', build: options });
}

/** Everything that follows the wasm builds. */
export async function buildFromJs() {
  buildTypes();
  await buildImportBundle();
  await buildSite();
}

function buildTypes() {
  rmSync(join(root, 'types'), { recursive: true, force: true });
  run(process.execPath, packageCommand('typescript', 'tsc', ['--project', 'js']));
}
