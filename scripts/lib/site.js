// What is built from the JS sources: the static site and the type declarations.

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

export function buildTypes() {
  rmSync(join(root, 'types'), { recursive: true, force: true });
  run(process.execPath, packageCommand('typescript', 'tsc', ['--project', 'js']));
}
