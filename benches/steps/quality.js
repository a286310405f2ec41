// How well a pile of discs has come to rest.

import { BroadPhase } from '../../js/index.js';

/** @param {ArrayLike<number>} velocities x and y for each body */
export function rmsSpeed(velocities) {
  const sum = Array.from(velocities).reduce((total, part) => total + part * part, 0);
  return Math.sqrt(sum / (velocities.length / 2));
}

/**
 * The mean and the worst overlap of the pairs that overlap, as shares of the sum of their radii.
 * @param {ArrayLike<number>} positions x and y for each body
 * @param {ArrayLike<number>} radii
 */
export function overlap(positions, radii) {
  const boxes = Array.from(radii).flatMap((radius, body) => {
    const [x, y] = [positions[2 * body], positions[2 * body + 1]];
    return [x - radius, y - radius, x + radius, y + radius];
  });
  const broad = new BroadPhase();
  broad.update(boxes);
  const pairs = broad.pairs();
  broad.free();
  let [count, sum, worst] = [0, 0, 0];
  for (let at = 0; at < pairs.length; at += 2) {
    const [a, b] = pairs.subarray(at, at + 2);
    const x = positions[2 * a] - positions[2 * b];
    const y = positions[2 * a + 1] - positions[2 * b + 1];
    const share = 1 - Math.hypot(x, y) / (radii[a] + radii[b]);
    if (share > 0) [count, sum, worst] = [count + 1, sum + share, Math.max(worst, share)];
  }
  return { mean: sum / Math.max(count, 1), worst };
}

/** @param {number} share */
export const percent = (share) => `${(100 * share).toPrecision(2)} %`;
