// A ratio of two contenders' times, with its spread.

import { times } from './table.js';
import { quantile } from './timing.js';

/**
 * The median of the ratios round by round, and their quartiles: `2.6× (2.5–2.8)`.
 * @param {number[]} over one time for each round
 * @param {number[]} under the times of the same rounds
 */
export function ratio(over, under) {
  const rounds = Math.min(over.length, under.length);
  const ratios = Array.from({ length: rounds }, (_, round) => over[round] / under[round]);
  const [low, middle, high] = [0.25, 0.5, 0.75].map((share) => times(quantile(ratios, share)));
  return `${middle} (${low.slice(0, -1)}–${high.slice(0, -1)})`;
}
