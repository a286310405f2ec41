import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BoxIndex, BroadPhase, init, World } from '../../js/index.js';
import { ascending } from './support/oracle.js';

await init();

const [PLAYER, BULLET, ENEMY] = [1, 2, 1 << 31];
/** Things 0 to 4, each 2 wide, stand at x = 0, 4, 8, 12 and 16. */
const CATEGORIES = [PLAYER, BULLET, ENEMY, ENEMY, 0];
const boxAt = (place) => [4 * place - 1, -1, 4 * place + 1, 1];
const circleAt = (place) => [4 * place, 0, 1];

function broadPhase(method, shapeAt) {
  const broad = new BroadPhase();
  broad[method]([...CATEGORIES.keys()].flatMap(shapeAt), { categories: CATEGORIES });
  return broad;
}

function filled(object, add) {
  CATEGORIES.forEach((category, place) => assert.equal(add(object, place, { category }), place));
  return object;
}

const MAKERS = {
  boxes: () => broadPhase('update', boxAt),
  circles: () => broadPhase('updateCircles', circleAt),
  BoxIndex: () => filled(new BoxIndex(), (it, place, group) => it.insert(...boxAt(place), group)),
  World: () => filled(new World(), (it, place, group) => it.addBody(...circleAt(place), group)),
};

for (const [name, make] of Object.entries(MAKERS)) {
  test(`every query takes a filter: ${name}`, () => {
    const object = make();
    const all = (filter) => ascending(object.query(-9, -9, 99, 9, filter));
    assert.deepEqual(all({}), [0, 1, 2, 3, 4]);
    assert.deepEqual(all({ mask: ~PLAYER }), [1, 2, 3]);
    assert.deepEqual(all({ mask: 0 }), []);
    assert.deepEqual(all({ mask: ENEMY, ignore: 2 }), [3]);
    assert.deepEqual(all({ ignore: [0, 3, 77] }), [1, 2, 4]);
    assert.deepEqual(all({ ignore: Uint32Array.from({ length: 1e5 }, (_, i) => i + 1) }), [0]);
    assert.deepEqual(all(Object.create({ mask: BULLET })), [1]);
    assert.deepEqual(all(), [0, 1, 2, 3, 4], 'a filter holds for one call');

    assert.deepEqual(ascending(object.queryCircle(0, 0, 7, { ignore: 0 })), [1, 2]);
    assert.deepEqual([...object.queryPoint(0, 0, { mask: ENEMY })], []);
    assert.deepEqual([...object.density(-2, -2, 18, 2, 2, 1, { mask: BULLET })], [1, 0]);
    assert.deepEqual([...object.nearest(0, 0, 2, { mask: ENEMY })], [2, 3]);
    assert.deepEqual([...object.nearest(0, 0, 9, { ignore: 0, maxDistance: 7 })], [1, 2]);
    assert.deepEqual([...object.nearest(0, 0, 9, 3)], [0, 1]);
    assert.deepEqual(object.raycast(0, 0, 1, 0, Infinity, { mask: ENEMY }), {
      [name === 'World' ? 'body' : 'index']: 2,
      distance: 7,
    });
    assert.equal(object.raycast(0, 0, 1, 0, 6, { mask: ENEMY }), null);
    if (name === 'World') return;
    assert.deepEqual([...object.pairsWith([0, 0, 5, 0], { ignore: 0 })], [1, 0]);
  });

  test(`batches take a filter, and those that measure give distances: ${name}`, () => {
    const object = make();
    const batch = (...args) => Object.values(object.queryBatch(...args)).map((it) => it.join());
    assert.deepEqual(batch('circle', [0, 0, 4, 8, 0, 1], { ignore: 0 }), ['0,1,2', '1,2']);
    assert.deepEqual(batch('nearest', [0, 0, 2], { mask: ENEMY }), ['0,2', '2,3', '7,11']);
    assert.deepEqual(batch('nearest', [0, 0, 9], 3), ['0,2', '0,1', '0,3']);
    const rays = [0, 0, -1, 0, Infinity, 0.5, 0, 1, 0, Infinity];
    assert.deepEqual(batch('ray', rays, { ignore: 0 }), ['0,0,1', '1', '2.5']);
    assert.deepEqual(object.queryBatch('ray', []).distances, new Float64Array());
  });

  test(`a bad filter is refused by name: ${name}`, () => {
    const object = make();
    const refuses = (call, message) => assert.throws(call, { kind: 'invalid-argument', message });
    const keep = (index) => index === 1;
    for (const call of [
      () => object.query(0, 0, 1, 1, keep),
      () => object.queryCircle(0, 0, 1, keep),
      () => object.queryPoint(0, 0, keep),
      () => object.nearest(0, 0, 1, keep),
      () => object.nearest(0, 0, 1, Infinity, keep),
      () => object.raycast(0, 0, 1, 0, 9, keep),
      () => object.queryBatch('point', [0, 0], keep),
      () => object.density(0, 0, 1, 1, 1, 1, keep),
    ]) {
      refuses(call, /the filter is a function; use \{ mask, ignore \}/);
    }
    refuses(() => object.raycast(0, 0, 1, 0, { ignore: 0 }), /a filter follows it/);
    refuses(() => object.nearest(0, 0, 1, 9, { ignore: 0 }), /\{ mask, ignore, maxDistance \}/);
    refuses(() => object.nearest(0, 0, 1, -1), /maxDistance is -1/);
    refuses(() => object.nearest(0, 0, 1, { maxDistance: NaN }), /maxDistance is NaN/);
    for (const [filter, message] of [
      [{ masks: 1 }, /unknown option "masks"; use one of: mask, ignore$/],
      [{ maxDistance: 1 }, /unknown option "maxDistance"/],
      [{ mask: 0.5 }, /mask is 0.5/],
      [{ ignore: -1 }, /ignore is -1/],
      [{ ignore: [0, '1'] }, /an item of ignore is "1"/],
      [{ ignore: new Set([0]) }, /ignore is a Set/],
      [3, /an object with any of: mask, ignore/],
    ]) {
      refuses(() => object.queryPoint(0, 0, filter), message);
    }
    assert.deepEqual([...object.queryPoint(0, 0)], [0]);
  });
}

test('after updateCircles, queries test the circles and not their boxes', () => {
  const broad = new BroadPhase();
  broad.updateCircles([0, 0, 5]);
  assert.deepEqual([...broad.queryPoint(3, 4)], [0]);
  assert.deepEqual([...broad.queryPoint(4, 4)], []);
  assert.deepEqual([...broad.query(4, 4, 9, 9)], []);
  assert.deepEqual([...broad.queryCircle(6, 8, 4.9)], []);
  assert.deepEqual(broad.raycast(-9, 4, 1, 0), { index: 0, distance: 6 });
  assert.deepEqual([...broad.queryBatch('nearest', [6, 8, 1]).distances], [5]);
});

test('a ray along an axis meets a box whose edge it follows, with either sign of zero', () => {
  const broad = new BroadPhase();
  broad.update([2, 2, 4, 4]);
  for (const zero of [0, -0]) {
    for (const across of [1.99, 2, 3, 4, 4.01]) {
      const expected = across >= 2 && across <= 4 ? { index: 0, distance: 2 } : null;
      assert.deepEqual(broad.raycast(0, across, 1, zero), expected);
      assert.deepEqual(broad.raycast(across, 6, zero, -1), expected);
    }
  }
});
