import assert from 'node:assert/strict';
import { test } from 'node:test';
import { algorithms, BroadPhase, init, World } from 'nearmiss';
import { initThreads } from 'nearmiss/threads';
import pinned from '../physics/hashes.json' with { type: 'json' };
import { runModule } from './support/child.js';
import { replay } from './support/hashes.js';
import { randomBoxes, seeded } from './support/oracle.js';

// Enough bodies and boxes that every stage is split among the threads.
function largeHashes(threads) {
  const hashes = { gas: '', pile: '', galton: '' };
  return replay(World, { ...pinned, bodies: 20_000, ticks: 12, hashes }, { threads });
}
const BOXES = Float32Array.from(randomBoxes(seeded(9), 30_000, 500).flat());

await init();
const unthreaded = { hashes: largeHashes(1), broad: new BroadPhase() };
unthreaded.broad.update(BOXES);
const poolSize = await initThreads(3);

test('the first call fixes the size of the pool, and a bad size is refused', async () => {
  assert.deepEqual([poolSize, await initThreads(2)], [3, 3]);
  for (const threads of [0, 65, 1.5, '2']) {
    await assert.rejects(initThreads(threads), {
      kind: 'invalid-argument',
      message: /^threads is/,
    });
  }
});

test('on two threads, every scene reaches the hash that it has natively', () => {
  assert.deepEqual(replay(World, pinned, { threads: 2 }), pinned.hashes);
});

test('large worlds move the same at any count of threads', () => {
  for (const threads of [1, 2, 3]) assert.deepEqual(largeHashes(threads), unthreaded.hashes);
});

test('every algorithm finds the same pairs on threads, in arrays that are not shared', () => {
  const expected = unthreaded.broad.pairs({ sorted: true });
  for (const { name: algorithm } of algorithms()) {
    const broad = new BroadPhase({ algorithm, threads: 3 });
    broad.update(BOXES);
    const pairs = broad.pairs({ sorted: true });
    assert.deepEqual(pairs, expected, algorithm);
    assert.ok(pairs.buffer instanceof ArrayBuffer);
    assert.ok(broad.pairsView().buffer instanceof SharedArrayBuffer);
    broad.free();
  }
});

test('a refusal on threads leaves the pool working', () => {
  const broad = new BroadPhase({ threads: 3, maxPairs: 1000 });
  broad.update(BOXES);
  assert.throws(() => broad.pairs(), { kind: 'limit-exceeded' });
  broad.setOptions({ maxPairs: 1_000_000 });
  assert.equal(broad.pairs().length, unthreaded.broad.pairs().length);
});

test('a program that has started threads ends by itself', () => {
  const source = `import { initThreads } from 'nearmiss/threads'; console.log(await initThreads(2));`;
  assert.equal(runModule(source), '2');
  // As in Bun and Deno, whose web workers cannot be left to run.
  const webWorkers = 'globalThis.Worker = function () { throw new Error("a web worker"); };';
  assert.equal(runModule(webWorkers + source), '2');
});
