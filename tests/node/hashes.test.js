import assert from 'node:assert/strict';
import { test } from 'node:test';
import { algorithms, init, scenes, World } from 'nearmiss';
import pinned from '../physics/hashes.json' with { type: 'json' };
import { replay } from './support/hashes.js';

await init();

test('every scene has a pinned hash', () => {
  assert.deepEqual(new Set(Object.keys(pinned.hashes)), new Set(scenes().map(({ name }) => name)));
});

for (const { name: algorithm } of algorithms()) {
  test(`with ${algorithm}, every scene reaches the hash that it has natively`, () => {
    assert.deepEqual(replay(World, pinned, { algorithm }), pinned.hashes);
  });
}
