// Installs and runs npm packages, so that a fresh clone needs no `npm install` first.

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run, say } from './shell.js';

/** @param {string} path */
const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

/**
 * Installs the dependencies of the package in `folder` unless they are there, at the locked versions.
 * @param {string} [folder]
 */
export function installPackages(folder = root) {
  const { dependencies, devDependencies } = readJson(join(folder, 'package.json'));
  const lockFile = join(folder, 'package-lock.json');
  const locked = existsSync(lockFile) ? readJson(lockFile).packages : undefined;
  const isInstalled = (/** @type {string} */ name) => {
    const manifest = join(folder, 'node_modules', name, 'package.json');
    if (!existsSync(manifest)) return false;
    return !locked || readJson(manifest).version === locked[`node_modules/${name}`]?.version;
  };
  if (Object.keys({ ...dependencies, ...devDependencies }).every(isInstalled)) return;

  say(`installing the npm packages of ${folder}`);
  // No dependency needs an install script, and our own `prepare` would build everything.
  run('npm', [locked ? 'ci' : 'install', '--ignore-scripts', '--include=dev'], {
    cwd: folder,
    stdio: ['ignore', process.stderr, 'inherit'],
    shell: process.platform === 'win32',
  });
}

/**
 * The arguments that make Node run a command of an installed package.
 * @param {string} name the package
 * @param {string} command
 * @param {string[]} args
 */
export function packageCommand(name, command, args) {
  const folder = join(root, 'node_modules', name);
  const { bin } = readJson(join(folder, 'package.json'));
  return [join(folder, typeof bin === 'string' ? bin : bin[command]), ...args];
}
