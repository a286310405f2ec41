// `npm run bench -- boids`: a whole frame of a flock, with its steering in JS. The neighbours come
// from our pairs, from `neighbors()`, or from a hand-written grid that steers as it searches.

import { BroadPhase, init } from '../js/index.js';
import { Grid } from './lib/grid.js';
import { ratio } from './lib/ratio.js';
import { figure, startTable, whole } from './lib/table.js';
import { machine } from './lib/timing.js';
import { race } from './pairs/race.js';
import { boxesOf } from './pairs/workloads.js';

/** @import { Contender } from './pairs/race.js' */

const BOIDS = 20_000;
// A boid sees as far as 1.
const COHESION = 0.01;
const ALIGNMENT = 0.1;
const SEPARATION = 0.02;
const SOFTENING = 0.01;

/** `x, y, vx, vy` of each boid after the frame, and how many it saw. */
const next = new Float32Array(4 * BOIDS);
const seen = new Int32Array(BOIDS);
/** For each boid, the sum of its pulls and the sum of its pushes; and its count of neighbours. */
const SUMS = new Float32Array(4 * BOIDS);
const COUNTS = new Int32Array(BOIDS);
const circles = new Float32Array(3 * BOIDS).fill(0.5);
const NEAR = new Uint32Array(BOIDS);

/**
 * Turns and moves every boid.
 * @param {Float32Array} boids
 * @param {Int32Array} [ids] of the boids, if they are sorted copies
 */
function move(boids, ids) {
  const [sums, counts, moved] = [SUMS, COUNTS, next];
  for (let own = 0, at = 0; own < counts.length; own++, at += 4) {
    const share = 1 / (counts[own] || 1);
    const vx = boids[at + 2] + share * sums[at] - sums[at + 2];
    const vy = boids[at + 3] + share * sums[at + 1] - sums[at + 3];
    const scale = 0.1 / (Math.sqrt(vx * vx + vy * vy) || 1);
    const id = ids ? ids[own] : own;
    moved[4 * id] = boids[at] + (moved[4 * id + 2] = scale * vx);
    moved[4 * id + 1] = boids[at + 1] + (moved[4 * id + 3] = scale * vy);
    seen[id] = counts[own];
  }
}

/**
 * Adds up what the boid `own` feels from those in a list, and if `isMutual`, what they feel from it.
 * @param {Float32Array} boids
 * @param {number} own
 * @param {Uint32Array} list
 * @param {number} start
 * @param {number} end
 * @param {boolean} isMutual
 */
function steer(boids, own, list, start, end, isMutual) {
  const sums = SUMS;
  const counts = COUNTS;
  const a = own << 2;
  const x = boids[a];
  const y = boids[a + 1];
  const vx = boids[a + 2];
  const vy = boids[a + 3];
  let pullsX = 0;
  let pullsY = 0;
  let pushesX = 0;
  let pushesY = 0;
  for (let at = start; at < end; at++) {
    const b = list[at] << 2;
    const dx = boids[b] - x;
    const dy = boids[b + 1] - y;
    const pullX = COHESION * dx + ALIGNMENT * (boids[b + 2] - vx);
    const pullY = COHESION * dy + ALIGNMENT * (boids[b + 3] - vy);
    const push = SEPARATION / (SOFTENING + dx * dx + dy * dy);
    pullsX += pullX;
    pullsY += pullY;
    pushesX += push * dx;
    pushesY += push * dy;
    if (!isMutual) continue;
    sums[b] -= pullX;
    sums[b + 1] -= pullY;
    sums[b + 2] -= push * dx;
    sums[b + 3] -= push * dy;
    counts[b >> 2]++;
  }
  sums[a] += pullsX;
  sums[a + 1] += pullsY;
  sums[a + 2] += pushesX;
  sums[a + 3] += pushesY;
  counts[own] += end - start;
}

/** @param {BroadPhase} broad @param {Float32Array} boids */
function update(broad, boids) {
  for (let from = 0, to = 0; from < boids.length; from += 4, to += 3) {
    circles[to] = boids[from];
    circles[to + 1] = boids[from + 1];
  }
  broad.updateCircles(circles);
}

/** @param {Uint32Array} pairs @param {Float32Array} boids */
function steerPairs(pairs, boids) {
  const [sums, counts] = [SUMS, COUNTS];
  for (let at = 0; at < pairs.length; at += 2) {
    const a = pairs[at] << 2;
    const b = pairs[at + 1] << 2;
    const dx = boids[b] - boids[a];
    const dy = boids[b + 1] - boids[a + 1];
    const pullX = COHESION * dx + ALIGNMENT * (boids[b + 2] - boids[a + 2]);
    const pullY = COHESION * dy + ALIGNMENT * (boids[b + 3] - boids[a + 3]);
    const push = SEPARATION / (SOFTENING + dx * dx + dy * dy);
    sums[a] += pullX;
    sums[a + 1] += pullY;
    sums[a + 2] += push * dx;
    sums[a + 3] += push * dy;
    sums[b] -= pullX;
    sums[b + 1] -= pullY;
    sums[b + 2] -= push * dx;
    sums[b + 3] -= push * dy;
    counts[a >> 2]++;
    counts[b >> 2]++;
  }
}

/** @param {BroadPhase} broad @param {Float32Array} boids */
function frameByPairs(broad, boids) {
  update(broad, boids);
  steerPairs(broad.pairsView(), boids);
  move(boids);
}

/** What no search can spare: the same frame, with its pairs found off the clock. @param {BroadPhase} broad @returns {Contender} */
function steeringAlone(broad) {
  const frame = contender((_, boids) => {
    steerPairs(broad.pairsView(), boids);
    move(boids);
  }, broad);
  return {
    name: 'steering alone',
    prepare(boids, out) {
      update(broad, boids);
      broad.pairsView();
      return frame.prepare(boids, out);
    },
  };
}

/** @param {BroadPhase} broad @param {Float32Array} boids */
function frameByNeighbors(broad, boids) {
  update(broad, boids);
  const { offsets, indices } = broad.neighbors();
  for (let id = 0; id < BOIDS; id++) steer(boids, id, indices, offsets[id], offsets[id + 1], false);
  move(boids);
}

/**
 * It steers the sorted copies, which are near each other in memory.
 * @param {Grid} grid
 * @param {Float32Array} boids
 */
function frameByGrid(grid, boids) {
  grid.sort(boids, 4);
  const [{ columns, starts, cells, ids, sorted }, near] = [grid, NEAR];
  for (let own = 0; own < BOIDS; own++) {
    const x = sorted[4 * own];
    const y = sorted[4 * own + 1];
    const above = cells[own] + columns;
    let count = 0;
    for (let other = own + 1, end = starts[cells[own] + 2]; other < end; other++) {
      const dx = sorted[4 * other] - x;
      const dy = sorted[4 * other + 1] - y;
      near[count] = other;
      count += +(dx * dx + dy * dy <= 1);
    }
    for (let other = starts[above - 1], end = starts[above + 2]; other < end; other++) {
      const dx = sorted[4 * other] - x;
      const dy = sorted[4 * other + 1] - y;
      near[count] = other;
      count += +(dx * dx + dy * dy <= 1);
    }
    steer(sorted, own, near, 0, count, true);
  }
  move(sorted, ids);
}

/**
 * The race compares each boid's count of neighbours.
 * @template Index
 * @param {(index: Index, boids: Float32Array) => void} frame
 * @param {Index} index
 * @returns {Contender}
 */
const contender = (frame, index) => ({
  name: frame.name,
  prepare: (boids) => ({
    run() {
      SUMS.fill(0);
      COUNTS.fill(0);
      frame(index, boids);
    },
    pairs: () => new Uint32Array(2 * BOIDS).map((_, at) => (at % 2 ? seen[at >> 1] : at + BOIDS)),
  }),
});

/** Boids anywhere in a square, flying any way. @param {number} side @param {number} seed */
function flock(side, seed) {
  const [places, headings] = [0, 1].map((part) => boxesOf('points', BOIDS, 2 * seed + part));
  const given = 2 * Math.sqrt(BOIDS);
  return places.map((place, at) =>
    at % 4 < 2 ? (place * side) / given : 0.2 * (headings[at] / given - 0.5),
  );
}

await init();
console.log(machine());
const columns = [
  'neighbours',
  'grid',
  'pairsView',
  'lead',
  'neighbors()',
  'lead',
  'steering alone',
  'grid ÷ it',
];
const printRow = startTable(`A frame of ${whole(BOIDS)} boids, ms`, columns);
const broad = new BroadPhase();
for (const neighbors of [8, 30]) {
  const side = Math.sqrt((Math.PI * BOIDS) / neighbors);
  const contenders = [
    contender(frameByGrid, new Grid(BOIDS, 0, side, 1)),
    contender(frameByPairs, broad),
    contender(frameByNeighbors, broad),
    steeringAlone(broad),
  ];
  const [grid, ...ours] = race(contenders, 100, (round) => flock(side, round));
  const cells = ours.flatMap(({ ms, times }) => [figure(ms), ratio(grid.times, times)]);
  printRow(`${neighbors}`, figure(grid.ms), ...cells);
}
