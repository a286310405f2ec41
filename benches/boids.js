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
const seen = new Uint32Array(BOIDS);
/** For each boid: the sums of its pulls and of its pushes, and its count of neighbours. */
const sums = new Float64Array(5 * BOIDS);
const circles = new Float32Array(3 * BOIDS).fill(0.5);

/**
 * Turns and moves one boid.
 * @param {Float32Array} boids
 * @param {number} at where it is in `boids`
 * @param {number} id
 * @param {number} sum where it is in `sums`
 */
function move(boids, at, id, sum) {
  const share = 1 / (sums[sum + 4] || 1);
  const vx = boids[at + 2] + share * sums[sum] - sums[sum + 2];
  const vy = boids[at + 3] + share * sums[sum + 1] - sums[sum + 3];
  const scale = 0.1 / (Math.sqrt(vx * vx + vy * vy) || 1);
  next[4 * id] = boids[at] + (next[4 * id + 2] = scale * vx);
  next[4 * id + 1] = boids[at + 1] + (next[4 * id + 3] = scale * vy);
  seen[id] = sums[sum + 4];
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
  const x = boids[4 * own];
  const y = boids[4 * own + 1];
  const vx = boids[4 * own + 2];
  const vy = boids[4 * own + 3];
  let pullsX = 0;
  let pullsY = 0;
  let pushesX = 0;
  let pushesY = 0;
  for (let at = start; at < end; at++) {
    const other = list[at];
    const dx = boids[4 * other] - x;
    const dy = boids[4 * other + 1] - y;
    const pullX = COHESION * dx + ALIGNMENT * (boids[4 * other + 2] - vx);
    const pullY = COHESION * dy + ALIGNMENT * (boids[4 * other + 3] - vy);
    const push = SEPARATION / (SOFTENING + dx * dx + dy * dy);
    pullsX += pullX;
    pullsY += pullY;
    pushesX += push * dx;
    pushesY += push * dy;
    if (isMutual) add(5 * other, -pullX, -pullY, -push * dx, -push * dy, 1);
  }
  add(5 * own, pullsX, pullsY, pushesX, pushesY, end - start);
}

/** @type {(sum: number, pullX: number, pullY: number, pushX: number, pushY: number, count: number) => void} */
const add = (sum, pullX, pullY, pushX, pushY, count) => {
  sums[sum] += pullX;
  sums[sum + 1] += pullY;
  sums[sum + 2] += pushX;
  sums[sum + 3] += pushY;
  sums[sum + 4] += count;
};

/** @param {BroadPhase} broad @param {Float32Array} boids */
function update(broad, boids) {
  for (let id = 0; id < BOIDS; id++) {
    circles[3 * id] = boids[4 * id];
    circles[3 * id + 1] = boids[4 * id + 1];
  }
  broad.updateCircles(circles);
}

/** @param {BroadPhase} broad @param {Float32Array} boids */
function frameByPairs(broad, boids) {
  update(broad, boids);
  const pairs = broad.pairsView();
  for (let at = 0; at < pairs.length; at += 2) {
    const a = pairs[at];
    const b = pairs[at + 1];
    const dx = boids[4 * b] - boids[4 * a];
    const dy = boids[4 * b + 1] - boids[4 * a + 1];
    const pullX = COHESION * dx + ALIGNMENT * (boids[4 * b + 2] - boids[4 * a + 2]);
    const pullY = COHESION * dy + ALIGNMENT * (boids[4 * b + 3] - boids[4 * a + 3]);
    const push = SEPARATION / (SOFTENING + dx * dx + dy * dy);
    add(5 * a, pullX, pullY, push * dx, push * dy, 1);
    add(5 * b, -pullX, -pullY, -push * dx, -push * dy, 1);
  }
  for (let id = 0; id < BOIDS; id++) move(boids, 4 * id, id, 5 * id);
}

/** @param {BroadPhase} broad @param {Float32Array} boids */
function frameByNeighbors(broad, boids) {
  update(broad, boids);
  const { offsets, indices } = broad.neighbors();
  for (let id = 0; id < BOIDS; id++) {
    steer(boids, id, indices, offsets[id], offsets[id + 1], false);
    move(boids, 4 * id, id, 5 * id);
  }
}

const near = new Uint32Array(BOIDS);

/** It steers the sorted copies, which are near each other in memory. @param {Grid} grid @param {Float32Array} boids */
function frameByGrid(grid, boids) {
  grid.sort(boids, 4);
  const { columns, starts, cells, ids, sorted } = grid;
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
    move(sorted, 4 * own, ids[own], 5 * own);
  }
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
      sums.fill(0);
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
const columns = ['neighbours', 'grid', 'pairsView', 'lead', 'neighbors()', 'lead'];
const printRow = startTable(`A frame of ${whole(BOIDS)} boids, ms`, columns);
const broad = new BroadPhase();
for (const neighbors of [8, 30]) {
  const side = Math.sqrt((Math.PI * BOIDS) / neighbors);
  const contenders = [
    contender(frameByGrid, new Grid(BOIDS, 0, side, 1)),
    contender(frameByPairs, broad),
    contender(frameByNeighbors, broad),
  ];
  const [grid, ...ours] = race(contenders, 100, (round) => flock(side, round));
  const cells = ours.flatMap(({ ms, times }) => [figure(ms), ratio(grid.times, times)]);
  printRow(`${neighbors}`, figure(grid.ms), ...cells);
}
