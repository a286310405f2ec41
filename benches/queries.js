// Single queries on 100,000 things: against flatbush, between edits, and with a far outlier. Wasm, one thread.
// `npm run bench -- queries`

import Flatbush from 'flatbush';
import { BroadPhase, init, World } from '../js/index.js';
import { figure, startTable, times } from './lib/table.js';
import { machine, median, time } from './lib/timing.js';

/** @typedef {(x: number, y: number, call: number) => unknown} Call */

const COUNT = 100_000;
/** Things are 1 wide, and cover a tenth of a square with this side. */
const SIDE = 1000;
const FAR = 1e7;

let state = 1;
const random = () => ((state = (Math.imul(state, 1664525) + 1013904223) | 0) >>> 8) / 2 ** 24;
const scatter = () => Array.from({ length: COUNT }, () => [SIDE * random(), SIDE * random()]);
const [places, points] = [scatter(), Float32Array.from(scatter().flat())];
const boxes = Float32Array.from(places.flatMap(([x, y]) => [x - 0.5, y - 0.5, x + 0.5, y + 0.5]));

/**
 * The microseconds of each call: the median of rounds that are taken in turns.
 * @param {Call[]} calls
 * @param {number} [length] the calls of one round
 */
function race(calls, length = 200) {
  const samples = calls.map(() => /** @type {number[]} */ ([]));
  for (let first = 0; first < 40_000; first += length) {
    for (const [index, call] of calls.entries()) {
      const round = () => {
        for (let at = first; at < first + length; at++)
          call(points[2 * at], points[2 * at + 1], at);
      };
      samples[index].push((1000 * time(round)) / length);
    }
  }
  return samples.map(median);
}

/** @param {ArrayLike<number>} edges */
function holding(edges) {
  const broad = new BroadPhase();
  broad.update(Float32Array.from(edges));
  return broad;
}

/**
 * flatbush has no rays, so this searches the box around one that goes up and right, and tests each hit.
 * @param {Flatbush} tree
 * @param {number} x
 * @param {number} y
 * @param {number} dx with `dy`, of length 1
 * @param {number} dy
 * @param {number} length
 */
function flatbushRay(tree, x, y, dx, dy, length) {
  let [index, distance] = [-1, length];
  for (const hit of tree.search(x, y, x + dx * length, y + dy * length)) {
    const enter = Math.max(0, (boxes[4 * hit] - x) / dx, (boxes[4 * hit + 1] - y) / dy);
    const leave = Math.min((boxes[4 * hit + 2] - x) / dx, (boxes[4 * hit + 3] - y) / dy);
    if (enter > leave || enter > distance) continue;
    index = hit;
    distance = enter;
  }
  return index < 0 ? null : { index, distance };
}

function againstFlatbush() {
  const broad = holding(boxes);
  const trees = [8, 16].map((nodeSize) => {
    const tree = new Flatbush(COUNT, nodeSize, Float32Array);
    for (const [x, y] of places) tree.add(x - 0.5, y - 0.5, x + 0.5, y + 0.5);
    tree.finish();
    return tree;
  });
  const printRow = startTable(
    'Single calls, against flatbush at the better node size of 8 and 16',
    ['query                 ', 'Nearmiss, µs', 'flatbush, µs', 'lead'],
  );
  /** @type {(name: string, own: Call, peer: (tree: Flatbush) => Call) => void} */
  const compare = (name, own, peer) => {
    const [ours, ...theirs] = race([own, ...trees.map(peer)]);
    printRow(name, figure(ours), figure(Math.min(...theirs)), times(Math.min(...theirs) / ours));
  };
  for (const side of [5, 30]) {
    compare(
      `query, ${side} wide`,
      (x, y) => broad.query(x, y, x + side, y + side),
      (tree) => (x, y) => tree.search(x, y, x + side, y + side),
    );
  }
  for (const k of [1, 10]) {
    compare(
      `nearest, k = ${k}`,
      (x, y) => broad.nearest(x, y, k),
      (tree) => (x, y) => tree.neighbors(x, y, k),
    );
  }
  for (const length of [10, 50]) {
    compare(
      `raycast, ${length} long`,
      (x, y) => broad.raycast(x, y, 0.6, 0.8, length),
      (tree) => (x, y) => flatbushRay(tree, x, y, 0.6, 0.8, length),
    );
  }
}

/** @param {string} title @param {string} usual */
function startCases(title, usual) {
  const printRow = startTable(title, ['case'.padEnd(36), `${usual}, µs`, 'case, µs', 'ratio']);
  /** @type {(name: string, plain: Call, hard: Call, length?: number) => void} */
  const compare = (name, plain, hard, length) => {
    const [base, cost] = race([plain, hard], length);
    printRow(name, figure(base), figure(cost), times(cost / base));
  };
  return compare;
}

function betweenEdits() {
  const compare = startCases(
    'An edit and a query in turns; the target is at most 25×',
    'query alone',
  );
  const filled = () => {
    const world = new World();
    return { world, bodies: world.addBodies(places.flatMap(([x, y]) => [x, y, 0.5])) };
  };
  const still = filled().world;
  /** @type {Record<string, (world: World, x: number, y: number) => unknown>} */
  const queries = {
    queryCircle: (world, x, y) => world.queryCircle(x, y, 3),
    nearest: (world, x, y) => world.nearest(x, y),
    raycast: (world, x, y) => world.raycast(x, y, 0.6, 0.8),
  };
  for (const [name, query] of Object.entries(queries)) {
    for (const edit of ['setPosition', 'addBody']) {
      const { world, bodies } = filled();
      /** @type {Call} */
      const inTurns = (x, y, call) => {
        if (edit === 'addBody') world.addBody(y, x, 0.5);
        else world.setPosition(bodies[call], y, x);
        return query(world, x, y);
      };
      // A round is long enough to hold the rebuilds that edits cause.
      compare(`${edit}, then ${name}`, (x, y) => query(still, x, y), inTurns, 5000);
      world.free();
    }
  }
}

function withAnOutlier() {
  const compare = startCases('One far outlier; the target is at most 5×', 'usual');
  const [plain, spoilt] = [holding(boxes), holding([...boxes, FAR, FAR, FAR + 1, FAR + 1])];
  /** @type {Call} */
  const nearest = (x, y) => plain.nearest(x, y);
  compare('nearest, from inside', nearest, (x, y) => spoilt.nearest(x, y));
  compare('nearest, from 100,000 to the side', nearest, (x, y) => spoilt.nearest(x - 1e5, y));
  compare('nearest, from 100,000 above', nearest, (x, y) => spoilt.nearest(x, y + 1e5));
  compare('nearest, from 100,000 diagonally', nearest, (x, y) => spoilt.nearest(x + 1e5, y + 1e5));
  compare('nearest, from beside the outlier', nearest, (x, y) => spoilt.nearest(FAR - x, FAR - y));
  /** @type {Call} */
  const ray = (x, y) => plain.raycast(x, y, 1, 1);
  compare('diagonal ray, from inside', ray, (x, y) => spoilt.raycast(x, y, 1, 1));
  compare('diagonal ray, from 100,000 away', ray, (x, y) => spoilt.raycast(x - 1e5, y - 1e5, 1, 1));
  compare('diagonal ray, from the outlier', ray, (x) => spoilt.raycast(FAR - x, FAR - 2, -1, -1));
}

await init();
console.log(machine(['flatbush']));
againstFlatbush();
betweenEdits();
withAnOutlier();
