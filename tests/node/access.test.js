// Reading and setting positions and velocities by handle and in bulk.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, World } from 'nearmiss';

await init();

/** A world whose slots are not in the order added, and a handle that it no longer knows. */
function mixedWorld() {
  const world = World.fromScene('gas', { bodies: 300 });
  const sensor = world.addBody(5, 6, 1, { sensor: true, velocity: [1, 2] });
  const pinned = world.addBody(7, 8, 1, { pinned: true });
  for (let tick = 0; tick < 20; tick++) world.step(1 / 60);
  const [gone] = world.handles();
  world.removeBody(gone);
  return { world, sensor, pinned, gone };
}

test('position and velocity give what body does, in your array or a new one', () => {
  const { world } = mixedWorld();
  for (const handle of world.handles()) {
    for (const name of ['position', 'velocity']) {
      const expected = world.body(handle)[name];
      assert.deepEqual(world[name](handle), expected);
      for (const out of [[], new Float32Array(2), new Float64Array(2)]) {
        assert.equal(world[name](handle, out), out);
        assert.deepEqual([...out], expected);
      }
    }
  }
});

test('bulk reads write as many as fit, and return how many there are', () => {
  const { world, sensor, pinned } = mixedWorld();
  const chosen = [pinned, world.handles()[7], sensor, pinned];
  for (const [all, one] of Object.entries({ positions: 'position', velocities: 'velocity' })) {
    const cases = [
      [undefined, [...world[all]()]],
      [chosen, chosen.flatMap((handle) => world[one](handle))],
      [[], []],
    ];
    for (const [handles, expected] of cases) {
      for (const [length, written] of [
        [1000, 1000],
        [5, 4],
        [0, 0],
      ]) {
        const out = new Float32Array(length).fill(-7);
        assert.equal(world[`${all}Into`](out, handles), expected.length / 2);
        const head = expected.slice(0, written);
        assert.deepEqual([...out], [...head, ...Array(length - head.length).fill(-7)]);
      }
    }
  }
});

test('setVelocities moves a world as setVelocity on each body does', () => {
  const [{ world, pinned }, { world: twin }] = [mixedWorld(), mixedWorld()];
  const some = [pinned, ...world.handles().slice(-40).reverse(), world.handles()[290]];
  for (const handles of [undefined, some, []]) {
    const bodies = [...(handles ?? world.handles())];
    const velocities = bodies.flatMap((_, k) => [k % 17, -k / 8]);
    world.setVelocities(velocities, handles);
    bodies.forEach((body, k) => twin.setVelocity(body, velocities[2 * k], velocities[2 * k + 1]));
    assert.deepEqual(world.velocities(), twin.velocities());
    assert.deepEqual(world.velocity(pinned), [0, 0]);
    for (const each of [world, twin]) each.step(1 / 60);
    assert.equal(world.hash(), twin.hash());
  }
});

test('a refused call names the cause, and changes neither the world nor your array', () => {
  const { world, gone } = mixedWorld();
  const [a, b] = world.handles();
  const out = new Float32Array(4);
  const before = world.hash();
  const refused = [
    [() => world.setVelocities([1, 2]), /1 velocities for 301 bodies/],
    [() => world.setVelocities([1, 2], []), /1 velocities for 0 bodies/],
    [() => world.setVelocities([1, 2, 3], [a, b]), /divisible by 2/],
    [() => world.setVelocities([1, 2, NaN, 4], [a, b]), /body 1.*NaN/],
    [() => world.setVelocities([1, 2, '3', 4], [a, b]), /velocities\[2\] is "3"/],
    [() => world.setVelocities([1, 2, 3, 4], [a, 0.5]), /an item of handles is 0.5/],
    [() => world.setVelocities([1, 2], a), /handles is \d+/],
    [() => world.positionsInto([0, 0]), /out is an array; it must be a Float32Array/],
    [() => world.velocitiesInto(), /out is missing/],
    [() => world.position(a, new Int32Array(2)), /out is an Int32Array/],
    [() => world.position(a, new Float32Array(1)), /room for x and y/],
    [() => world.velocity(a, { x: 0, y: 0 }), /out is an object/],
    [() => world.velocity(-1), /the handle is -1/],
  ];
  for (const [call, message] of refused) assert.throws(call, { kind: 'invalid-argument', message });
  for (const call of [
    () => world.setVelocities([1, 2, 3, 4], [a, gone]),
    () => world.positionsInto(out, [a, gone]),
    () => world.velocitiesInto(out, [a, gone]),
    () => world.position(gone, out),
    () => world.velocity(gone, out),
  ]) {
    assert.throws(call, { kind: 'unknown-handle' });
  }
  assert.equal(world.hash(), before);
  assert.deepEqual([...out], [0, 0, 0, 0]);
});
