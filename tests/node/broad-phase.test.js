import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { algorithms, BroadPhase, init } from 'nearmiss';
import { runModule } from './support/child.js';
import * as oracle from './support/oracle.js';

const { ascending, brutePairs, indicesWhere, overlap, pairList, randomBoxes, seeded } = oracle;
await init();

const TOUCHING = [0, 0, 1, 1, 1, 1, 2, 2, 1, 0, 2, 1];

function holding(boxes, options) {
  const broad = new BroadPhase(options);
  broad.update(boxes.flat());
  return broad;
}

for (const { name: algorithm } of algorithms()) {
  describe(algorithm, () => {
    test('finds the pairs of brute force as the count goes up and down', () => {
      const [random, broad] = [seeded(1), new BroadPhase({ algorithm })];
      for (const count of [0, 1, 700, 30, 400, 400, 0, 2]) {
        const boxes = randomBoxes(random, count);
        broad.update(Float32Array.from(boxes.flat()));
        const expected = brutePairs(boxes);
        assert.deepEqual(pairList(broad.pairs()), expected);
        assert.deepEqual([...broad.pairs({ sorted: true })], expected.flat());
        const { boxes: counted, possible, overlapping } = broad.stats();
        assert.deepEqual([broad.count, counted, overlapping], [count, count, expected.length]);
        assert.equal(possible, Math.abs((count * (count - 1)) / 2));
      }
    });

    test('obeys groups, and never pairs two static boxes', () => {
      const random = seeded(2);
      const boxes = randomBoxes(random, 500);
      const categories = boxes.map(() => 1 << random.pick([0, 1, 31]));
      const masks = boxes.map(() => random.pick([0, 1, 2, ~1, ~0]));
      const part = (from, to) => [
        boxes.slice(from, to).flat(),
        { categories: categories.slice(from, to), masks: Uint32Array.from(masks.slice(from, to)) },
      ];
      const broad = new BroadPhase({ algorithm });
      broad.setStatic(...part(0, 200));
      broad.update(...part(200, 500));
      const mayPair = (i, j) => j >= 200 && categories[i] & masks[j] && categories[j] & masks[i];
      assert.deepEqual(pairList(broad.pairs()), brutePairs(boxes, mayPair));
    });

    test('pairs its boxes with a second set', () => {
      const random = seeded(3);
      const [own, others] = [randomBoxes(random, 300), randomBoxes(random, 80)];
      const expected = own.flatMap((box, i) =>
        indicesWhere(others, (other) => overlap(box, other)).map((j) => [i, j]),
      );
      assert.deepEqual(pairList(holding(own, { algorithm }).pairsWith(others.flat())), expected);
    });

    test('answers each kind of query as brute force does', () => {
      const random = seeded(4);
      const boxes = randomBoxes(random, 400, 80);
      const broad = holding(boxes, { algorithm });
      for (const region of randomBoxes(random, 40, 100)) {
        const [x, y] = region;
        const within = (radius) =>
          indicesWhere(boxes, (box) => oracle.distanceSquared(box, x, y) <= radius ** 2);
        const overlapping = indicesWhere(boxes, (box) => overlap(box, region));
        assert.deepEqual(ascending(broad.query(...region)), overlapping);
        assert.deepEqual(ascending(broad.queryCircle(x, y, 5)), within(5));
        assert.deepEqual(ascending(broad.queryPoint(x, y)), within(0));
        assert.deepEqual([...broad.nearest(x, y, 7)], oracle.bruteNearest(boxes, x, y, 7));

        const ray = [x, y, random.pick([-2, 1]), random.pick([-1, 4])];
        const distances = boxes.map((box) => oracle.rayDistance(box, ...ray));
        const [hit, least] = [broad.raycast(...ray), Math.min(...distances)];
        assert.equal(hit ? distances[hit.index] : Infinity, least);
        if (hit) assert.ok(Math.abs(hit.distance - least) < 1e-9);
        if (hit && least > 0) assert.equal(broad.raycast(...ray, least * 0.99), null);
      }
    });
  });
}

test('a batch gives what the single queries give', () => {
  const random = seeded(5);
  const broad = holding(randomBoxes(random, 300));
  const regions = randomBoxes(random, 25);
  const kinds = {
    rectangle: [(region) => region, (...args) => broad.query(...args)],
    circle: [([x, y]) => [x, y, 3], (...args) => broad.queryCircle(...args)],
    point: [([x, y]) => [x, y], (...args) => broad.queryPoint(...args)],
    nearest: [([x, y]) => [x, y, 4], (...args) => broad.nearest(...args)],
    ray: [([x, y]) => [x, y, 1, 2, 1], (...args) => [broad.raycast(...args)?.index ?? []].flat()],
  };
  for (const [kind, [argumentsFor, single]] of Object.entries(kinds)) {
    const { offsets, indices } = broad.queryBatch(kind, regions.flatMap(argumentsFor));
    assert.equal(offsets.length, regions.length + 1);
    regions.forEach((region, q) => {
      const hits = indices.subarray(offsets[q], offsets[q + 1]);
      assert.deepEqual(ascending(hits), ascending(single(...argumentsFor(region))), kind);
    });
  }
  assert.deepEqual([...broad.queryBatch('point', []).offsets], [0]);
});

test('density counts the boxes in each cell, row by row', () => {
  const broad = holding([
    [0.2, 0.2, 0.4, 0.4],
    [0.5, 0.5, 1.5, 0.6],
    [2.5, 1.5, 2.6, 1.6],
  ]);
  assert.deepEqual([...broad.density(0, 0, 3, 2, 3, 2)], [2, 1, 0, 0, 0, 1]);
});

test('any list of numbers serves as boxes, and count takes its start', () => {
  const broad = new BroadPhase();
  for (const boxes of [TOUCHING, Float64Array.from(TOUCHING), Int16Array.from(TOUCHING)]) {
    broad.update(boxes);
    assert.deepEqual([...broad.pairs({ sorted: true })], [0, 1, 0, 2, 1, 2]);
    broad.update(boxes, { count: 2 });
    assert.deepEqual([...broad.pairs()], [0, 1]);
  }
  broad.update([...TOUCHING, NaN, 'left over'], { count: 3, categories: 2, masks: [2, 2, 1] });
  assert.deepEqual([...broad.pairs()], [0, 1]);
});

test('pairsInto writes what fits, touches nothing more, and returns the full count', () => {
  const [random, broad] = [seeded(6), new BroadPhase()];
  for (const count of [600, 590, 610, 300, 900, 20, 0, 900]) {
    broad.update(randomBoxes(random, count).flat());
    const pairs = broad.pairs({ sorted: true });
    for (const room of [20_000, 1001, 0]) {
      const out = new Uint32Array(room).fill(7);
      assert.equal(broad.pairsInto(out, { sorted: true }), pairs.length / 2);
      const written = Math.min(pairs.length, room - (room % 2));
      assert.deepEqual(out.subarray(0, written), pairs.subarray(0, written));
      assert.ok(out.subarray(written).every((word) => word === 7));
    }
    assert.deepEqual(broad.pairsView({ sorted: true }), pairs);
  }
});

test('pairsInto makes no garbage', () => {
  const calls = 5000;
  const grown = runModule(
    `import { BroadPhase, init } from 'nearmiss';
    await init();
    const broad = new BroadPhase();
    broad.update(new Float32Array(4 * 40));
    const out = new Uint32Array(4000);
    const loop = () => { for (let call = 0; call < ${calls}; call++) broad.pairsInto(out); };
    const growth = () => {
      gc();
      const before = process.memoryUsage().heapUsed;
      loop();
      return process.memoryUsage().heapUsed - before;
    };
    console.log(Math.min(...Array.from({ length: 8 }, growth)));`,
    { flags: ['--expose-gc', '--min-semi-space-size=16'] },
  );
  // The smallest object on the heap takes 16 bytes.
  assert.ok(Number(grown) < 8 * calls, `the heap grew by ${grown} bytes in ${calls} calls`);
});

test('options can be read back and changed, and the boxes stay', () => {
  const broad = holding([TOUCHING]);
  assert.equal(broad.options().algorithm, 'auto');
  broad.setOptions({ algorithm: 'bucket-grid', cellSize: 4 });
  broad.setOptions({ extent: 'wrapping' });
  assert.equal(broad.pairs().length, 6);
  assert.deepEqual(broad.stats().cellSize, [4, 4]);
  assert.deepEqual(new BroadPhase(broad.options()).options(), broad.options());
});

test('a bad argument is named with its fix, and the earlier boxes still answer', () => {
  const broad = holding([TOUCHING]);
  const refusals = [
    [() => broad.update([0, 0, 1, 1, 0, NaN, 1, 1]), /box 1: .*NaN/],
    [() => broad.update([2, 0, 1, 1]), /box 0: .*minX > maxX/],
    [() => broad.update([0, 0, 1]), /boxes has 3 numbers.*divisible by 4/],
    [() => broad.update([0, 0, '1', 1]), /boxes\[2\] is "1"; it must be a number/],
    [() => broad.update([[0, 0, 1, 1]]), /boxes\[0\] is an array.*flat/],
    [() => broad.update(), /boxes is missing/],
    [() => broad.update(new ArrayBuffer(16)), /boxes is an ArrayBuffer/],
    [() => broad.update(TOUCHING, { count: 4 }), /count is 4, but boxes holds only 3/],
    [() => broad.update(TOUCHING, { count: 1.5 }), /count is 1.5/],
    [() => broad.update(TOUCHING, 2), /options is 2; .*count/],
    [() => broad.update(TOUCHING, { mask: 1 }), /unknown option "mask"; .*masks/],
    [() => broad.update(TOUCHING, { masks: [1] }), /masks has 1 numbers for 3 boxes/],
    [() => broad.update(TOUCHING, { categories: [1, 0.5, 1] }), /categories\[1\] is 0.5/],
    [() => broad.setStatic([0, 1, 1, 0]), /box 0: .*minY > maxY/],
    [() => broad.pairs({ sorted: 1 }), /sorted is 1/],
    [() => broad.pairsInto([]), /out is an array; it must be a Uint32Array/],
    [() => broad.query(0, 0, 1), /maxY is missing/],
    [() => broad.query(1, 0, 0, 1), /minX > maxX/],
    [() => broad.queryCircle(0, 0, -1), /radius is -1/],
    [() => broad.nearest(0, 0, -1), /k is -1/],
    [() => broad.raycast(0, 0, 0, 0), /direction/],
    [() => broad.queryBatch('square', []), /kind is "square"; .*rectangle/],
    [() => broad.queryBatch('nearest', [0, 0, 1, 0, 0, 0.5]), /query 1: k is 0.5/],
    [() => broad.density(0, 0, 1, 1, -1, 1), /columns is -1/],
    [() => broad.setOptions({ algorithm: 'octree' }), /unknown algorithm "octree"; .*quadtree/],
    [() => broad.setOptions({ algorithm: 'bvh', cellSize: 0 }), /cellSize is 0/],
    [() => broad.setOptions({ cellSize: -1 }), /cellSize is -1/],
    [() => broad.setOptions({ cellsize: 1 }), /unknown option "cellsize"; .*cellSize/],
    [() => new BroadPhase('auto'), /options is "auto"/],
  ];
  for (const [call, message] of refusals) {
    assert.throws(call, { name: 'Error', kind: 'invalid-argument', message }, `${call}`);
    assert.deepEqual([...broad.pairs({ sorted: true })], [0, 1, 0, 2, 1, 2], `${call}`);
  }
  assert.equal(broad.options().algorithm, 'auto');
});
