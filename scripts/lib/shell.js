// What every script needs: the project's folders, and running commands.

import { spawnSync } from 'node:child_process';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** Holds what is slow to make and the same for every clone. Safe to delete. */
export const cache =
  process.env.NEARMISS_CACHE ??
  join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'nearmiss');

/** @typedef {import('node:child_process').SpawnSyncOptions} RunOptions */

/** A failure whose message says all that the user needs, so no stack is shown. */
export class Failure extends Error {}

/**
 * Reports progress on standard error, which leaves `npm pack --json` and benchmark tables clean.
 * @param {string} message
 */
export function say(message) {
  console.error(`nearmiss: ${message}`);
}

/**
 * Runs a command in the project's folder and shows its output.
 * @param {string} command
 * @param {string[]} args
 * @param {RunOptions} [options]
 * @returns {boolean} whether it succeeded
 */
export function attempt(command, args, options) {
  return spawnSync(command, args, { cwd: root, stdio: 'inherit', ...options }).status === 0;
}

/**
 * Like {@link attempt}, but a failure ends the script.
 * @param {string} command
 * @param {string[]} args
 * @param {RunOptions} [options]
 */
export function run(command, args, options) {
  if (!attempt(command, args, options)) throw new Failure(`failed: ${command} ${args.join(' ')}`);
}

/**
 * What a command prints, or `undefined` if it is missing or fails.
 * @param {string} command
 * @param {string[]} args
 * @param {RunOptions} [options]
 */
export function capture(command, args, options) {
  const { status, stdout } = spawnSync(command, args, { cwd: root, ...options, encoding: 'utf8' });
  return status === 0 ? stdout.trim() : undefined;
}

/**
 * Runs a script's body, and turns a {@link Failure} into one line and an exit code.
 * @param {() => unknown} body
 */
export async function main(body) {
  try {
    await body();
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    say(error.message);
    process.exitCode = 1;
  }
}

/**
 * The script's arguments, each of which must be one of `known`.
 * @param {string[]} known
 */
export function readArguments(known) {
  const args = process.argv.slice(2);
  const unknown = args.find((arg) => !known.includes(arg));
  if (unknown) throw new Failure(`unknown argument "${unknown}"; use any of: ${known.join(', ')}`);
  return new Set(args);
}

/**
 * Those of `all` that the arguments name, or all if they name none.
 * @template {string} Name
 * @param {Name[]} all
 * @param {Set<string>} args
 */
export function chosen(all, args) {
  const named = all.filter((name) => args.has(name));
  return named.length > 0 ? named : all;
}
