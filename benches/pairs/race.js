// Contenders take turns on the same input, which is new on each round, and must agree on the pairs.

import { median, time } from '../lib/timing.js';

/**
 * @typedef {object} Contender
 * @property {string} name
 * @property {(input: Float32Array, out: Uint32Array) => { run(): unknown, pairs(): Uint32Array }} prepare
 *   only `run` is timed, and it must store its pairs; `out` has room for them
 * @property {() => void} [free] called when the race is over
 */

/** @typedef {{ name: string, times: number[], ms: number }} Result `ms` is the median */

/** A contender this slow needs no warm-up, and gets no second turn. */
const HOPELESS_MS = 2000;
/** In a turn this long, warming up is a small share. */
const WARM_MS = 200;
const FAR_BEHIND = 5;
const COLLECT_FROM = 10_000;
const out = new Uint32Array(1 << 23);

/** The same for the same pairs, in any order and either way round. @param {Uint32Array} pairs */
function digest(pairs) {
  let sum = 0;
  for (let at = 0; at < pairs.length; at += 2) {
    const [low, high] = [Math.min(pairs[at], pairs[at + 1]), Math.max(pairs[at], pairs[at + 1])];
    const mixed = Math.imul(Math.imul(low, 0x9e3779b1) ^ high, 0x85ebca6b);
    sum = (sum + Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35)) >>> 0;
  }
  return `${pairs.length / 2} pairs with the digest ${sum.toString(16)}`;
}

/**
 * @param {Contender[]} contenders
 * @param {number} rounds that count; a few more come first, to warm up
 * @param {(round: number) => Float32Array} inputOf
 * @returns {Result[]} in the contenders' order
 */
export function race(contenders, rounds, inputOf) {
  const warmUp = 2 + Math.ceil(rounds / 10);
  const entries = contenders.map((it) => ({
    ...it,
    times: /** @type {number[]} */ ([]),
    tooSlow: false,
  }));
  for (let round = 0; round < warmUp + rounds; round++) {
    const input = inputOf(round);
    const answers = new Map();
    for (let turn = 0; turn < entries.length; turn++) {
      const entry = entries[(round + turn) % entries.length];
      if (entry.tooSlow) continue;
      const { run, pairs } = entry.prepare(input, out);
      // So that nobody pays for another's garbage. Small turns leave little, and would pay more
      // for the caches that a collection empties.
      if (input.length >= 4 * COLLECT_FROM) globalThis.gc?.({ type: 'minor' });
      const ms = time(run);
      entry.tooSlow = ms > HOPELESS_MS;
      if (round >= warmUp || entry.tooSlow) entry.times.push(ms);
      answers.set(entry.name, digest(pairs()));
    }
    if (new Set(answers.values()).size > 1) {
      throw new Error(
        `the answers differ: ${[...answers].map((it) => it.join(' has ')).join('; ')}`,
      );
    }
  }
  contenders.forEach((it) => it.free?.());
  return entries.map(({ name, times }) => ({ name, times, ms: median(times) }));
}

/**
 * The fastest of some contenders in short trials; the others are freed. One that is far behind on an
 * input sits out the next, which could take it minutes.
 * @param {Contender[]} contenders
 * @param {Float32Array[]} inputs from small to large
 */
export function qualify(contenders, inputs) {
  let left = contenders;
  for (const input of inputs) {
    const trials = left.map((contender) => {
      const turn = () => time(contender.prepare(input, out).run);
      const first = turn();
      return { contender, ms: first > WARM_MS ? first : Math.min(first, turn()) };
    });
    trials.sort((a, b) => a.ms - b.ms);
    left = trials.filter(({ ms }) => ms <= FAR_BEHIND * trials[0].ms).map((it) => it.contender);
  }
  for (const contender of contenders) if (contender !== left[0]) contender.free?.();
  return left[0];
}

/** @param {Result[]} results */
export const fastest = (results) => results.reduce((best, it) => (it.ms < best.ms ? it : best));
