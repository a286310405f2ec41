import assert from 'node:assert/strict';
import { test } from 'node:test';
import { algorithms, BoxIndex, init } from 'nearmiss';
import { ascending, brutePairs, overlap, pairList, randomBox, seeded } from './support/oracle.js';

await init();

for (const { name: algorithm } of algorithms()) {
  test(`${algorithm} follows inserts, moves and removals as brute force does`, () => {
    const [random, index, living] = [seeded(7), new BoxIndex({ algorithm }), new Map()];
    for (let edit = 1; edit <= 900; edit++) {
      const [box, handle, roll] = [randomBox(random), random.pick([...living.keys()]), random()];
      if (handle === undefined || roll < 0.5) {
        const group = { category: random.pick([1, 2]), mask: random.pick([1, ~0]) };
        living.set(index.insert(...box, group), { box, ...group });
      } else if (roll < 0.8) {
        index.moveTo(handle, ...box);
        living.get(handle).box = box;
        assert.deepEqual(index.get(handle), box);
      } else {
        index.remove(handle);
        living.delete(handle);
      }
      if (edit % 60 > 0) continue;

      const handles = ascending(living.keys());
      const items = handles.map((each) => living.get(each));
      const meets = (i, j) => items[i].category & items[j].mask;
      const boxes = items.map((item) => item.box);
      const expected = brutePairs(boxes, (i, j) => meets(i, j) && meets(j, i));
      const expectedHandles = expected.flat().map((i) => handles[i]);
      assert.deepEqual(pairList(index.pairs()).flat(), expectedHandles);
      assert.deepEqual([...index.pairs({ sorted: true })], expectedHandles);
      const overlapping = handles.filter((each) => overlap(living.get(each).box, box));
      assert.deepEqual(ascending(index.query(...box)), overlapping);
      assert.equal(index.count, living.size);
    }
  });
}

test('a removed handle is refused, even once its place is taken', () => {
  const index = new BoxIndex();
  const old = index.insert(0, 0, 1, 1);
  index.remove(old);
  const fresh = index.insert(5, 5, 6, 6);
  assert.deepEqual([old, fresh, undefined].map(index.contains, index), [false, true, false]);
  for (const call of ['get', 'remove', 'moveTo']) {
    assert.throws(() => index[call](old, 0, 0, 1, 1), { kind: 'unknown-handle' });
    assert.throws(() => index[call](undefined, 0, 0, 1, 1), /the handle is missing/);
  }
  assert.throws(() => index.moveTo(fresh, 0, 0, NaN, 1), /NaN/);
  assert.deepEqual([...index.nearest(0, 0, Infinity)], [fresh]);
  assert.deepEqual(index.raycast(0, 5.5, 1, 0), { index: fresh, distance: 5 });
});

for (const { name: algorithm } of algorithms()) {
  test(`${algorithm} reports the pairs that began and ended as brute force does`, () => {
    const [random, index, living] = [seeded(3), new BoxIndex({ algorithm }), new Map()];
    const without = (pairs, others) => pairs.filter((it) => !others.includes(it)).join();
    let [before, changed] = [[], 0];
    for (let edit = 1; edit <= 600; edit++) {
      const [box, handle, roll] = [randomBox(random), random.pick([...living.keys()]), random()];
      if (handle === undefined || roll < 0.45) {
        living.set(index.insert(...box), box);
      } else if (roll < 0.75) {
        index.moveTo(handle, ...box);
        living.set(handle, box);
      } else {
        index.remove(handle);
        living.delete(handle);
      }
      if (edit % 15 > 0) continue;

      const handles = ascending(living.keys());
      const pairs = brutePairs(handles.map((each) => living.get(each)));
      const now = pairs.map(([i, j]) => `${handles[i]},${handles[j]}`);
      const { began, ended } = index.pairChanges();
      assert.deepEqual([began.join(), ended.join()], [without(now, before), without(before, now)]);
      changed += Math.min(began.length, ended.length);
      before = now;
    }
    assert.ok(changed > 0);
  });
}

test('pairChanges can leave out what ended, and a refused call loses no change', () => {
  const index = new BoxIndex({ maxPairs: 1 });
  const [zone, first, second] = [0, 1, 2].map(() => index.insert(0, 0, 1, 1));
  assert.throws(() => index.pairChanges(), { kind: 'limit-exceeded' });
  index.moveTo(second, 5, 5, 6, 6);
  assert.throws(() => index.pairChanges({ ended: 'no' }), /ended/);
  assert.throws(() => index.pairChanges({ begun: true }), /begun/);
  assert.deepEqual([...index.pairChanges().began], [zone, first]);
  index.moveTo(zone, 5, 5, 6, 6);
  assert.deepEqual(index.pairChanges({ ended: false }), { began: Uint32Array.of(zone, second) });
  assert.deepEqual(index.pairChanges(), { began: Uint32Array.of(), ended: Uint32Array.of() });
});
