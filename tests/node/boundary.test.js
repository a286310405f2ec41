import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as nearmiss from 'nearmiss';
import { EXPECTED, observeBoundary } from './support/boundary.js';

const observed = await observeBoundary(nearmiss);
const { BoxIndex, BroadPhase, World } = nearmiss;

test('results outlive growing memory, and early, refused and late calls do no harm', () => {
  assert.deepEqual(observed, EXPECTED);
});

for (const Class of [BroadPhase, BoxIndex, World]) {
  test(`a disposed ${Class.name} refuses further calls`, () => {
    const object = new Class();
    object[Symbol.dispose]();
    for (const call of [() => object.count, () => object.stats(), () => object.nearest(0, 0)]) {
      assert.throws(call, { kind: 'freed', message: new RegExp(`this ${Class.name} was freed`) });
    }
  });
}

test('a view of wasm memory can be passed back in', () => {
  const world = new World();
  world.addBodies(Array.from({ length: 400_000 }, (_, i) => [-i, 0, 1]).flat());
  const broad = new BroadPhase();
  // As boxes these are -i, 0, 1, 0: segments that all cover the origin.
  broad.update(world.renderBufferView(), { categories: 1 });
  assert.equal(broad.queryPoint(0, 0).length, 400_000);
});

test('freeing returns memory for reuse', () => {
  const boxes = Float32Array.from({ length: 80_000 }, (_, i) => i >> 2);
  const memoryAfter = (rounds) => {
    for (let round = 0; round < rounds; round++) {
      const broad = new BroadPhase();
      broad.update(boxes);
      broad.pairs();
      broad.free();
    }
    return new BroadPhase().pairsView().buffer.byteLength;
  };
  assert.equal(memoryAfter(3), memoryAfter(300));
});
