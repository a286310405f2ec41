// `npm run bench -- circles`: `updateCircles` and `pairsInto`, against a hand-written grid where
// that suits the circles, and elsewhere against our own box path with a distance test in JS.

import { BroadPhase, init } from '../js/index.js';
import { Grid } from './lib/grid.js';
import { ratio } from './lib/ratio.js';
import { figure, startTable, whole } from './lib/table.js';
import { machine } from './lib/timing.js';
import { race } from './pairs/race.js';
import { boxesOf } from './pairs/workloads.js';

/** @import { Contender } from './pairs/race.js' */

/** @param {number} count */
const roundsFor = (count) => Math.max(25, Math.round(1_000_000 / count));

/**
 * The circles within a workload's squares.
 * @param {Float32Array} boxes
 * @param {number} [spread] what their centres are multiplied by
 * @param {number} [radius] the same for all
 */
function circlesOf(boxes, spread = 1, radius) {
  const circles = new Float32Array((3 * boxes.length) / 4);
  for (let from = 0, to = 0; from < boxes.length; from += 4, to += 3) {
    circles[to] = (spread * (boxes[from] + boxes[from + 2])) / 2;
    circles[to + 1] = (spread * (boxes[from + 1] + boxes[from + 3])) / 2;
    circles[to + 2] = radius ?? (boxes[from + 2] - boxes[from]) / 2;
  }
  return circles;
}

/**
 * @param {string} name
 * @param {(circles: Float32Array, out: Uint32Array) => number} findPairs returns how many numbers it wrote
 * @param {BroadPhase} [broad] to free
 * @returns {Contender}
 */
const contender = (name, findPairs, broad) => ({
  name,
  free: () => broad?.free(),
  prepare(circles, out) {
    let length = 0;
    return { run: () => (length = findPairs(circles, out)), pairs: () => out.subarray(0, length) };
  },
});

function asCircles() {
  const broad = new BroadPhase();
  return contender(
    'updateCircles',
    (circles, out) => {
      broad.updateCircles(circles);
      return 2 * broad.pairsInto(out);
    },
    broad,
  );
}

/** @param {number} count */
function asBoxes(count) {
  const [broad, boxes] = [new BroadPhase(), new Float32Array(4 * count)];
  return contender(
    'boxes',
    (circles, out) => {
      for (let from = 0, to = 0; from < circles.length; from += 3, to += 4) {
        boxes[to] = circles[from] - circles[from + 2];
        boxes[to + 1] = circles[from + 1] - circles[from + 2];
        boxes[to + 2] = circles[from] + circles[from + 2];
        boxes[to + 3] = circles[from + 1] + circles[from + 2];
      }
      broad.update(boxes);
      return keepTouching(broad.pairsView(), circles, out);
    },
    broad,
  );
}

/** @param {Uint32Array} pairs @param {Float32Array} circles @param {Uint32Array} out */
function keepTouching(pairs, circles, out) {
  let length = 0;
  for (let at = 0; at < pairs.length; at += 2) {
    const a = (out[length] = pairs[at]);
    const b = (out[length + 1] = pairs[at + 1]);
    const dx = circles[3 * a] - circles[3 * b];
    const dy = circles[3 * a + 1] - circles[3 * b + 1];
    const reach = circles[3 * a + 2] + circles[3 * b + 2];
    length += +(dx * dx + dy * dy <= reach * reach) << 1;
  }
  return length;
}

function equal() {
  const columns = ['circles', 'side ÷ √n', 'Nearmiss', 'hand-written grid', 'lead'];
  const printRow = startTable('Equal circles of diameter 1: update and pairs, ms', columns);
  for (const count of [100_000, 20_000, 5000, 500]) {
    for (const sides of [2, 1, 0.6]) {
      const grid = new Grid(count, 0, sides * Math.sqrt(count), 1);
      const byHand = contender('grid', (circles, out) => grid.circlePairs(circles, out));
      const [ours, theirs] = race([asCircles(), byHand], roundsFor(count), (round) =>
        circlesOf(boxesOf('points', count, round), sides / 2, 0.5),
      );
      const lead = ratio(theirs.times, ours.times);
      printRow(whole(count), `${sides}`, figure(ours.ms), figure(theirs.ms), lead);
    }
  }
}

function uneven() {
  const columns = ['workload', 'circles', 'updateCircles', 'boxes and a distance test', 'lead'];
  const printRow = startTable('Circles that do not suit a grid: update and pairs, ms', columns);
  for (const count of [100_000, 5000, 500]) {
    for (const workload of ['mixed', 'clustered', 'outlier']) {
      const [circles, boxes] = race([asCircles(), asBoxes(count)], roundsFor(count), (round) =>
        circlesOf(boxesOf(workload, count, round)),
      );
      const lead = ratio(boxes.times, circles.times);
      printRow(workload, whole(count), figure(circles.ms), figure(boxes.ms), lead);
    }
  }
}

await init();
console.log(machine());
equal();
uneven();
