// What every benchmark needs to time its work and to say where it ran.

import { readFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';

/**
 * @param {() => unknown} work
 * @returns {number} milliseconds
 */
export function time(work) {
  const started = performance.now();
  work();
  return performance.now() - started;
}

/**
 * @param {number[]} values
 * @param {number} share from 0 to 1
 */
export const quantile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.round(share * (values.length - 1))];

/** @param {number[]} values */
export const median = (values) => quantile(values, 0.5);

/** @param {string[]} peers packages whose installed versions are listed too */
export function machine(peers = []) {
  const versions = peers.map((name) => {
    const manifest = new URL(`../node_modules/${name}/package.json`, import.meta.url);
    return `${name} ${JSON.parse(readFileSync(manifest, 'utf8')).version}`;
  });
  const hardware = `${cpus()[0].model.trim()}, ${availableParallelism()} cores`;
  return [hardware, `Node ${process.versions.node}`, ...versions].join('; ');
}
