import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BroadPhase, init, limits, World } from 'nearmiss';

await init();

const LIMIT = limits();
const passes = (limit) => ({ kind: 'limit-exceeded', message: new RegExp(`\\b${limit}\\b`) });
const CIRCLE = { type: 'circle', radius: 1 };

test('too many boxes or bodies are refused before they are read', () => {
  const [broad, world] = [new BroadPhase(), new World()];
  broad.update([0, 0, 1, 1]);
  world.addBody(0, 0, 1);
  assert.throws(() => broad.update(new Array(4 * (LIMIT.boxes + 1))), passes(LIMIT.boxes));
  assert.throws(() => world.addBodies(new Array(3 * (LIMIT.bodies + 1))), passes(LIMIT.bodies));
  assert.deepEqual([broad.count, world.count], [1, 1]);
});

test('200,000 boxes on one spot are refused by the pair limit, and never cut short', () => {
  const broad = new BroadPhase();
  broad.update(new Float32Array(4 * 200_000));
  const refusal = { kind: 'limit-exceeded', message: /maxPairs/ };
  assert.throws(() => broad.pairsInto(new Uint32Array(2)), refusal);
  broad.update(new Float32Array(4 * 3));
  assert.equal(broad.pairs().length, 6);
  broad.setOptions({ maxPairs: 2 });
  assert.throws(() => broad.pairs(), refusal);
  broad.free();
});

test('a tick with too many pairs is refused, and leaves the world as it was', () => {
  const world = new World({ gravity: [0, -10], broadPhase: { maxPairs: 100 } });
  world.addBodies(Array(50).fill([0, 0, 1]).flat());
  const before = world.hash();
  assert.throws(() => world.step(1 / 60), { kind: 'limit-exceeded' });
  assert.equal(world.hash(), before);
  world.setOptions({ broadPhase: { maxPairs: 2000 } });
  world.step(1 / 60);
  assert.notEqual(world.hash(), before);
});

test('shapes nest up to the limit; deeper, endless or exploding ones are refused', () => {
  const world = new World();
  const nested = (levels, wrap) => (levels === 0 ? CIRCLE : wrap(nested(levels - 1, wrap)));
  const invert = (shape) => ({ type: 'inverse', shape });
  world.addCollider(nested(LIMIT.shapeDepth, invert));
  const endless = invert();
  endless.shape = endless;
  const tooDeep = [nested(LIMIT.shapeDepth + 1, invert), endless];
  for (const shape of tooDeep) {
    assert.throws(() => world.addCollider(shape), passes(LIMIT.shapeDepth));
  }
  const exploding = nested(6, (shape) => ({ type: 'union', shapes: Array(100).fill(shape) }));
  const polygon = { type: 'polygon', points: Array(LIMIT.shapeParts + 1).fill([0, 0]) };
  for (const shape of [exploding, polygon]) {
    assert.throws(() => world.addCollider(shape), passes(LIMIT.shapeParts));
  }
  assert.equal(world.colliders().length, 1);
});

test('colliders, constraints and forces can be added up to their limits and no further', () => {
  const world = new World();
  const body = world.addBody(0, 0, 1);
  const kinds = [
    [LIMIT.colliders, () => world.addCollider(CIRCLE), world.removeCollider],
    [LIMIT.constraints, () => world.addConstraint(body, [0, 1]), world.removeConstraint],
    [LIMIT.forces, () => world.addForce({ type: 'drag', rate: 1 }), world.removeForce],
  ];
  for (const [limit, add, remove] of kinds) {
    let last;
    for (let added = 0; added < limit; added++) last = add();
    assert.throws(add, passes(limit));
    remove.call(world, last);
    assert.notEqual(add(), last);
  }
  world.free();
});

test('a density grid of billions of cells is refused', () => {
  assert.throws(() => new BroadPhase().density(0, 0, 1, 1, 65_536, 65_536), {
    kind: 'limit-exceeded',
  });
});
