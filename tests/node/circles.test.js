import assert from 'node:assert/strict';
import { test } from 'node:test';
import { algorithms, BroadPhase, init } from '../../js/index.js';
import { ascending, distanceSquared, pairList, randomBoxes, seeded } from './support/oracle.js';

await init();

/** On a lattice of quarters, so that many only touch. */
const randomCircles = (random, count, side, radii) =>
  Array.from({ length: count }, () =>
    [random.below(4 * side), random.below(4 * side), random.pick(radii)].map((it) => it / 4),
  );

function bruteCirclePairs(statics, circles, mayPair = () => true) {
  const pairs = [];
  circles.forEach(([x, y, radius], index) => {
    const own = statics.length + index;
    statics.forEach((box, other) => {
      if (distanceSquared(box, x, y) <= radius ** 2) pairs.push(other, own);
    });
    for (let other = 0; other < index; other++) {
      const [dx, dy] = [circles[other][0] - x, circles[other][1] - y];
      const touches = dx * dx + dy * dy <= (radius + circles[other][2]) ** 2;
      if (touches && mayPair(index, other)) pairs.push(statics.length + other, own);
    }
  });
  return pairList(pairs);
}

function assertPairs(broad, expected) {
  const { offsets, indices } = broad.neighbors();
  assert.deepEqual(pairList(broad.pairs()), expected);
  assert.deepEqual([offsets.length, indices.length], [broad.count + 1, 2 * expected.length]);
  const lists = Array.from({ length: broad.count }, () => []);
  for (const [a, b] of expected) {
    lists[a].push(b);
    lists[b].push(a);
  }
  const found = lists.map((_, i) => ascending(indices.subarray(offsets[i], offsets[i + 1])));
  assert.deepEqual(found, lists);
}

test('circles give the pairs and neighbours of brute force, on every algorithm', () => {
  const random = seeded(1);
  for (const radii of [[2], [0], [2, 3, 4], [0, 1, 2, 2, 2, 2, 3, 30]]) {
    const circles = randomCircles(random, 400, 20, radii);
    const statics = randomBoxes(random, 30);
    const masks = circles.map(() => 1 + 2 * random.below(2));
    const categories = circles.map(() => 1 + 2 * random.below(2) - random.below(2) || 2);
    const mayPair = (a, b) => categories[a] & masks[b] && categories[b] & masks[a];
    const plain = bruteCirclePairs([], circles);
    const grouped = bruteCirclePairs(statics, circles, mayPair);
    for (const { name } of algorithms()) {
      const broad = new BroadPhase({ algorithm: name });
      broad.updateCircles(Float32Array.from(circles.flat()));
      assertPairs(broad, plain);
      broad.setStatic(statics.flat(), { categories: 1 });
      broad.updateCircles([...circles.flat(), NaN], { count: 400, categories, masks });
      assertPairs(broad, grouped);
      broad.free();
    }
  }
});

test('lists of neighbours are copies, and boxes have them too', () => {
  const broad = new BroadPhase();
  assert.deepEqual(broad.neighbors(), { offsets: Uint32Array.of(0), indices: Uint32Array.of() });
  broad.update([0, 0, 1, 1, 5, 5, 6, 6, 1, 1, 2, 2]);
  const before = broad.neighbors();
  broad.updateCircles([0, 0, 1, 2, 0, 1, 9, 9, 1]);
  assert.deepEqual([...broad.neighbors().indices], [1, 0]);
  assert.deepEqual([...before.offsets, ...before.indices], [0, 1, 1, 2, 2, 0]);
});

test('bad circles are refused with the cause, and the old ones stay', () => {
  const broad = new BroadPhase();
  broad.updateCircles([0, 0, 1, 2, 0, 1]);
  const refusals = [
    [[0, 0, 1, 1], /circles has 4 numbers.*x, y, radius/],
    [[0, 0, 1, 0, 0, -1], /circle 1.*radius is -1/],
    [[NaN, 0, 1], /circle 0.*centre/],
    [[0, '0', 1], /circles\[1\] is "0"/],
    [[{ x: 0, y: 0, radius: 1 }], /the array is flat/],
  ];
  for (const [circles, message] of refusals) {
    assert.throws(() => broad.updateCircles(circles), { kind: 'invalid-argument', message });
    assert.deepEqual([...broad.pairs()], [0, 1]);
  }
});
