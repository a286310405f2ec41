// What `auto` costs at ten times the size, what static boxes save, and what long boxes cost a BVH.

import { ratio } from '../lib/ratio.js';
import { figure, startTable, whole } from '../lib/table.js';
import { median, time } from '../lib/timing.js';
import { ours } from './contenders.js';
import { race } from './race.js';
import { boxesOf } from './workloads.js';

export function scale() {
  const columns = ['boxes', 'ms', '÷ the first', 'bytes a box, beyond 16 a pair'];
  const printRow = startTable('Uniform boxes, ten times as many', columns);
  const out = new Uint32Array(1 << 21);
  const entries = [100_000, 1_000_000].map((count) => ({
    ...ours('auto'),
    count,
    samples: /** @type {number[]} */ ([]),
  }));
  for (let round = -3; round < 21; round++) {
    for (const { prepare, count, samples } of entries) {
      const ms = time(prepare(boxesOf('uniform', count, round + 3), out).run);
      if (round >= 0) samples.push(ms);
    }
  }
  for (const { broad, count, samples } of entries) {
    const { bytes, overlapping } = broad.stats();
    const growth = ratio(samples, entries[0].samples);
    const perBox = (bytes - 16 * overlapping) / count;
    printRow(whole(count), figure(median(samples)), growth, whole(perBox));
    broad.free();
  }
}

export function statics() {
  const title = '100,000 static and 1,000 moving boxes: update and pairs';
  const printRow = startTable(title, ['', 'ms', '÷ setStatic']);
  const level = boxesOf('uniform', 100_000, 1);
  const firstMover = level.length / 4;
  const withStatics = { ...ours('auto'), name: 'setStatic' };
  withStatics.broad.setStatic(level);
  const plain = ours('auto');
  const all = new Float32Array(level.length + 4 * 1000);
  all.set(level);
  /** @type {import('./race.js').Contender} */
  const rebuilt = {
    ...plain,
    name: 'full rebuild',
    prepare(movers, out) {
      all.set(movers, level.length);
      const { run, pairs } = plain.prepare(all, out);
      return { run, pairs: () => pairs().filter((_, at, list) => list[at | 1] >= firstMover) };
    },
  };
  const moversOf = (/** @type {number} */ round) =>
    boxesOf('uniform', 100_000, round + 2).slice(0, 4 * 1000);
  const results = race([rebuilt, withStatics], 100, moversOf);
  for (const it of results) printRow(it.name, figure(it.ms), ratio(it.times, results[1].times));
}

export function trees() {
  const printRow = startTable('100,000 parquet boxes: update and pairs', ['', 'ms', '÷ bsp']);
  const results = race([ours('bsp'), ours('bvh')], 15, (round) =>
    boxesOf('parquet', 100_000, round + 1),
  );
  for (const it of results) printRow(it.name, figure(it.ms), ratio(it.times, results[0].times));
}
