import { execFileSync } from 'node:child_process';
import { root } from '../../../scripts/lib/shell.js';

/** Runs a module in a fresh Node, where nothing is loaded yet, and returns what it prints. */
export function runModule(source, { flags = [], cwd = root } = {}) {
  const args = [...flags, '--input-type=module', '--eval', source];
  return execFileSync(process.execPath, args, { cwd, encoding: 'utf8', timeout: 180_000 }).trim();
}
