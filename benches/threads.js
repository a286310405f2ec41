// Several threads against one, up to the machine's cores: ticks, and the pairs of a million boxes.
// `npm run bench -- threads [scene bodies]`

import * as bindings from '../dist/threads/nearmiss.js';
import { BroadPhase, World } from '../js/index.js';
import { initThreads } from '../js/threads.js';
import { figure, startTable, times, whole } from './lib/table.js';
import { machine, median, time } from './lib/timing.js';
import { TICK } from './steps/turns.js';

/** A pile is timed once it has landed. */
const WARM_UP = { gas: 60, pile: 400 };
const SIZES = {
  gas: [1000, 3000, 5000, 10_000, 30_000, 100_000, 1_000_000],
  pile: [1000, 3000, 5000, 10_000, 30_000, 100_000],
};
const ROUNDS = 7;

const cores = await initThreads();
const COUNTS = [1, 2, 4, 8, 16].filter((threads) => threads <= cores);
console.log(machine());
const printRow = startTable('The gain over one thread: the median of the rounds, and their range', [
  'work',
  'count',
  'ms on one',
  ...COUNTS.slice(1).map((threads) => `${threads} threads`),
]);

/**
 * @param {string} name
 * @param {number} count
 * @param {(() => unknown)[]} frames one for each count of threads
 */
function compare(name, count, frames) {
  const repeats = Math.min(Math.ceil(2e6 / count) + 8, 100);
  /** @type {number[][]} */
  const ms = frames.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, frame] of frames.entries()) {
      ms[index].push(time(() => Array.from({ length: repeats }, frame)) / repeats);
    }
  }
  const gains = ms.slice(1).map((own) => {
    const ratios = own.map((value, round) => ms[0][round] / value);
    const range = [Math.min(...ratios), Math.max(...ratios)].map((it) => it.toFixed(1));
    return `${times(median(ratios))} (${range.join('–')})`;
  });
  printRow(name, whole(count), figure(median(ms[0])), ...gains);
}

/** @param {'gas' | 'pile'} scene @param {number} bodies */
function compareTicks(scene, bodies) {
  const worlds = COUNTS.map((threads) => {
    const world = World.fromScene(scene, { bodies, broadPhase: { threads: cores } });
    for (let tick = 0; tick < WARM_UP[scene]; tick++) world.step(TICK);
    world.setOptions({ broadPhase: { threads } });
    world.step(TICK);
    return world;
  });
  const ticks = worlds.map((world) => () => world.step(TICK));
  compare(`${scene} tick`, bodies, ticks);
  const hashes = new Set(worlds.map((world) => world.hash()));
  if (hashes.size > 1) throw new Error('the threads changed the motion');
  for (const world of worlds) world.free();
}

/** @param {number} count */
function comparePairs(count) {
  const [boxes, out] = [bindings.workloadBoxes('uniform', count, 1), new Uint32Array(2 * count)];
  const broads = COUNTS.map((threads) => new BroadPhase({ threads }));
  const frames = broads.map((broad) => () => (broad.update(boxes), broad.pairsInto(out)));
  if (new Set(frames.map((frame) => frame())).size > 1) throw new Error('the pairs differ');
  compare('pairs', count, frames);
  for (const broad of broads) broad.free();
}

const [scene, bodies] = process.argv.slice(2);
if (scene === 'gas' || scene === 'pile') {
  compareTicks(scene, Number(bodies));
} else {
  for (const count of SIZES.gas) compareTicks('gas', count);
  for (const count of SIZES.pile) compareTicks('pile', count);
  for (const count of [1000, 10_000, 100_000, 1_000_000]) comparePairs(count);
}
