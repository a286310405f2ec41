// What is exported is released for ever, and the hand-written types must say what the wasm does.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { algorithms, BoxIndex, BroadPhase, init, limits, scenes, World } from 'nearmiss';

await init();

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');
const COMMENTS = (read('js/types.js') + read('js/world-types.js')).split('/**');
const MANUAL = read('docs/api.md');

const declaration = (type) =>
  COMMENTS.find((text) => new RegExp(`@typedef[^@]*} ${type}\\b`).test(text));
const captures = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const fieldsOf = (type) => captures(declaration(type), /@property {.*?} \[?(\w+)/g);
const literalsIn = (text) => captures(text, /'([\w-]+)'/g);
const assertSameNames = (a, b, message) => assert.deepEqual(a.toSorted(), b.toSorted(), message);
const without = (object, ...names) =>
  Object.fromEntries(Object.entries(object).filter(([name]) => !names.includes(name)));

test('each stable entry exports what it means to', async () => {
  const entries = {
    nearmiss: 'BoxIndex BroadPhase World algorithms init limits scenes',
    'nearmiss/import': 'readBoxes',
    'nearmiss/threads': 'initThreads',
  };
  for (const [entry, names] of Object.entries(entries)) {
    assert.equal(Object.keys(await import(entry)).join(' '), names);
  }
});

test('the types have exactly the fields that the wasm gives', () => {
  const world = World.fromScene('gas', { bodies: 2 });
  const [body] = world.handles();
  const collider = world.collider(world.addCollider({ type: 'circle', radius: 1 }));
  const constraint = world.constraint(world.addConstraint(body, [0, 0]));
  const given = {
    AlgorithmInfo: algorithms()[0],
    BroadPhaseOptions: new BroadPhase().options(),
    BroadPhaseStats: new BroadPhase().stats(),
    'BroadPhaseStats SolverStats': world.stats(),
    Limits: limits(),
    SceneInfo: scenes()[0],
    SceneOptions: without(world.scene(), 'name'),
    WorldOptions: world.options(),
    BodyOptions: without(world.body(body), 'position', 'radius'),
    ColliderOptions: without(collider, 'shape'),
    ConstraintOptions: without(constraint, 'body', 'anchor'),
  };
  for (const [types, object] of Object.entries(given)) {
    assertSameNames(types.split(' ').flatMap(fieldsOf), Object.keys(object), types);
  }
});

test('the types have exactly the names that the wasm accepts', () => {
  const namesOf = (list) => list.map(({ name }) => name);
  assertSameNames(literalsIn(declaration('Algorithm')), namesOf(algorithms()));
  assertSameNames(literalsIn(declaration('Scene')), namesOf(scenes()));

  function assertOffers(refusedCall, declared) {
    assert.throws(refusedCall, ({ message }) => {
      assertSameNames(message.split('use one of: ')[1].split(', '), literalsIn(declared));
      return true;
    });
  }
  for (const option of ['extent', 'lifetime', 'neighborhood']) {
    const lines = declaration('BroadPhaseOptions').split('\n');
    const declared = lines.find((line) => line.includes(`[${option}]`));
    assertOffers(() => new BroadPhase({ [option]: '?' }), declared);
  }
  assertOffers(() => new World().addCollider({ type: '?' }), declaration('Shape').split('@')[1]);
  assertOffers(() => new World().addForce({ type: '?' }), declaration('Force').split('@')[1]);
});

test('the manual names every method and option, and states the limits', () => {
  const names = ['BroadPhaseOptions', 'WorldOptions', 'BodyOptions', 'ColliderOptions']
    .concat('ConstraintOptions', 'SceneOptions')
    .flatMap(fieldsOf);
  for (const Class of [BroadPhase, BoxIndex, World]) {
    for (let level = Class; level.prototype; level = Object.getPrototypeOf(level)) {
      names.push(...Object.getOwnPropertyNames(level.prototype));
    }
  }
  const isNamed = (name) => name === 'constructor' || new RegExp(`\`${name}\\b`).test(MANUAL);
  assert.deepEqual(
    names.filter((name) => !isNamed(name)),
    [],
  );
  for (const [name, limit] of Object.entries(limits())) {
    assert.match(MANUAL, new RegExp(`\\| \`${name}\` +\\| ${limit.toLocaleString('en-US')} `));
  }
});
