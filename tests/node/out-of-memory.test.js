// With the wasm's memory capped, every call either works or is refused as `out-of-memory`.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { algorithms, BoxIndex, BroadPhase, init, World } from 'nearmiss';
import { runModule } from './support/child.js';
import { everyCall, makeObjects } from './support/every-call.js';

await init();

/** Runs the body of a module with 16 MB of wasm memory, and returns what it puts in `report`. */
function runCapped(body) {
  const source = `import { BoxIndex, BroadPhase, init, World } from 'nearmiss';
    import { everyCall, makeObjects } from './tests/node/support/every-call.js';
    await init();
    const report = {};
    function outcomeOf(call) {
      try {
        call();
        return 'done';
      } catch (error) {
        return error.kind ?? error.stack;
      }
    }
    /** Repeats a call until it fails. */
    function exhaust(call) {
      for (;;) {
        const outcome = outcomeOf(call);
        if (outcome !== 'done') return outcome;
      }
    }
    ${body}
    console.log(JSON.stringify(report));`;
  return JSON.parse(runModule(source, { flags: ['--wasm-max-mem-pages=256'] }));
}

test('the calls that are tried are all that there are', () => {
  const calls = everyCall(makeObjects(), 1);
  for (const Class of [BroadPhase, BoxIndex, World]) {
    const names = Object.getOwnPropertyNames(Class).filter((it) => Class[it] instanceof Function);
    for (let level = Class; level.prototype; level = Object.getPrototypeOf(level)) {
      names.push(...Object.getOwnPropertyNames(level.prototype));
    }
    const isMissing = (name) => name !== 'free' && !Object.hasOwn(calls[Class.name], name);
    assert.deepEqual(names.filter(isMissing), [], 'add these to support/every-call.js');
  }
});

test('however little memory is left, no call traps, and all work once there is more', () => {
  const report = runCapped(`
    const objects = makeObjects();
    const { broad, index, world, saved } = objects;
    const sizes = [3, 3000].map((size) => everyCall(objects, size));
    const makers = [() => new World(), () => new BroadPhase(), () => new BoxIndex()];
    const ballast = [];
    function callAll(calls, phase) {
      for (const [group, members] of Object.entries(calls)) {
        for (const [name, call] of Object.entries(members)) {
          ((report[phase] ??= {})[outcomeOf(call)] ??= []).push(group + '.' + name);
        }
      }
    }
    for (const spare of [0, 0, 1, 12, 35, 100, 200]) {
      // Worlds first, since they are the largest; then what fits in between.
      report.filling = makers.map((make) => exhaust(() => ballast.push(make())));
      ballast.splice(20, spare).forEach((it) => it.free());
      sizes.forEach((calls) => callAll(calls, 'short'));
    }
    ballast.forEach((it) => it.free());
    world.restore(saved);
    sizes.forEach((calls) => callAll(calls, 'ample'));
    const twin = World.fromSnapshot(saved);
    report.hashes = [world, twin].map((it) => (it.step(0.01), it.hash()));
    broad.setStatic([]);
    broad.update([0, 0, 1, 1, 1, 1, 2, 2]);
    report.pairs = [...broad.pairs()];
    report.boxes = [index.count, index.query(0, 0, 1, 1).length];`);
  assert.deepEqual(report.filling, Array(3).fill('out-of-memory'));
  assert.deepEqual(Object.keys(report.short).sort(), ['done', 'out-of-memory']);
  for (const name of ['addCollider', 'step', 'snapshot', 'restore', 'fromScene']) {
    assert.ok(report.short['out-of-memory'].includes(`World.${name}`), name);
  }
  assert.deepEqual(Object.keys(report.ample), ['done']);
  assert.equal(report.hashes[0], report.hashes[1]);
  assert.deepEqual(report.pairs, [0, 1]);
  assert.equal(report.boxes[0], report.boxes[1]);
});

test('adding one thing at a time ends in a refusal, and the object still works', () => {
  const report = runCapped(`
    const adders = {
      colliders: (world) => world.addCollider({ type: 'circle', radius: 1 }, { position: [9, 9] }),
      bodies: (world) => world.addBody(4 * world.count, 9, 1),
      constraints: (world) => world.addConstraint(0, [0, 0]),
    };
    for (const [name, add] of Object.entries(adders)) {
      const world = new World({ gravity: [0, -10] });
      world.addBody(0, 0, 1);
      const added = [];
      report[name] = [exhaust(() => added.push(add(world))), world.body(0).radius];
      const remove = { colliders: 'removeCollider', bodies: 'removeBody', constraints: 'removeConstraint' };
      added.forEach((handle) => world[remove[name]](handle));
      world.step(0.1);
      report[name].push(world.body(0).position[1] < 0, world.count);
      world.free();
    }`);
  for (const [name, outcome] of Object.entries(report)) {
    assert.deepEqual(outcome, ['out-of-memory', 1, true, 1], name);
  }
});

test('strings and objects that are larger than the memory are refused for what they are', () => {
  const report = runCapped(`
    const [text, world] = ['x'.repeat(2e7), new World()];
    const fields = Object.fromEntries(Array.from({ length: 2e5 }, (_, it) => ['x'.repeat(80) + it, 1]));
    report.outcomes = [
      () => new BroadPhase({ algorithm: text }),
      () => new World({ [text]: 1 }),
      () => new World(fields),
      () => World.fromScene(text),
      () => world.addCollider({ type: text }),
      () => world.addForce({ type: 'drag', rate: text }),
      () => world.queryBatch(text, []),
      () => world.restore(new Uint8Array(2e7)),
      () => world.step(0.01),
    ].map(outcomeOf);`);
  assert.deepEqual(report.outcomes, [
    ...Array(7).fill('invalid-argument'),
    'out-of-memory',
    'done',
  ]);
});

test('out of memory, every algorithm and the world refuse and then work again', () => {
  const report = runModule(
    `import { algorithms, BroadPhase, init, World } from 'nearmiss';
    await init();
    const report = {};
    function exhaust(name, grow) {
      try {
        for (let count = 2000; ; count = Math.ceil(count * 1.6)) grow(count);
      } catch (error) {
        report[name] = [error.kind ?? error.message];
      }
    }
    for (const { name: algorithm } of algorithms()) {
      const broad = new BroadPhase({ algorithm });
      exhaust(algorithm, (count) => {
        broad.update(new Float32Array(4 * count).map((_, i) => (i >> 2) % (algorithm === 'brute' ? 1 : count)));
        broad.pairs();
      });
      broad.update([0, 0, 1, 1, 1, 1, 2, 2]);
      report[algorithm].push(...broad.pairs());
      broad.free();
    }
    const world = new World();
    exhaust('world', (count) => {
      const first = world.count;
      world.addBodies(new Float32Array(3 * count).map((_, i) => (i % 3 ? 1 : 3 * first + i)));
      world.step(0.01);
    });
    for (let body = 2; world.count > 2; body++) world.removeBody(body);
    world.step(0.01);
    report.world.push(...world.handles());
    console.log(JSON.stringify(report));`,
    // 32 MB.
    { flags: ['--wasm-max-mem-pages=512'] },
  );
  for (const [name, outcome] of Object.entries(JSON.parse(report))) {
    assert.deepEqual(outcome, ['out-of-memory', 0, 1], name);
  }
});

test('an update that is refused leaves the old boxes or circles, on every algorithm', () => {
  const source = (algorithm) => `import { BroadPhase, init } from 'nearmiss';
    await init();
    const row = (count, parts) =>
      new Float32Array(parts * count).map((_, i) => (parts === 3 && i % 3 ? 0.25 : Math.floor(i / parts)));
    const broad = new BroadPhase({ algorithm: '${algorithm}' });
    const observe = () => [broad.count, [...broad.pairs({ sorted: true })], [...broad.queryPoint(2.1, 2.1)]];
    const report = [];
    for (const [method, parts] of [['update', 4], ['updateCircles', 3], ['setStatic', 4]]) {
      try {
        // The input fits at first, so that the structure is what runs out.
        for (let count = 1e6; ; count *= 1.25) {
          broad.setStatic([0, 0, 0.5, 0.5]);
          broad.updateCircles([1, 1, 1, 3, 1, 1, 2, 2, 0.25]);
          broad[method](row(Math.floor(count), parts));
        }
      } catch (error) {
        report.push([error.kind, ...observe()]);
      }
    }
    console.log(JSON.stringify(report));`;
  for (const { name } of algorithms()) {
    // 64 MB.
    const report = JSON.parse(runModule(source(name), { flags: ['--wasm-max-mem-pages=1024'] }));
    assert.deepEqual(report, Array(3).fill(['out-of-memory', 4, [0, 1, 1, 2], [3]]), name);
  }
});
