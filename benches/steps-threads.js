// Two threads against one for a whole tick, in Chromium. `cargo bench --features threads --bench
// steps` does the same natively.
// `npm run bench -- steps-threads`

import { chromium } from '@playwright/test';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { serve } from '../bin/server.js';
import { chromiumOptions } from '../scripts/lib/browsers.js';
import { root } from '../scripts/lib/shell.js';
import { figure, startTable, times, whole } from './lib/table.js';
import { machine } from './lib/timing.js';

/** A pile is timed once it has landed. */
const RUNS = [
  { scene: 'gas', bodies: 100_000, warmUp: 60 },
  { scene: 'pile', bodies: 50_000, warmUp: 400 },
  { scene: 'pile', bodies: 100_000, warmUp: 400 },
];

/** Runs in the page. @param {object} run */
function askWorker(run) {
  const worker = new Worker('benches/steps/threads-worker.js', { type: 'module' });
  worker.postMessage(run);
  return new Promise((resolve, reject) => {
    worker.onerror = () => reject(new Error('the worker did not load'));
    worker.onmessage = ({ data }) => (data.ms ? resolve(data.ms) : reject(new Error(data.error)));
  });
}

const site = mkdtempSync(join(tmpdir(), 'nearmiss-bench-'));
for (const folder of ['js', 'dist/core', 'dist/threads', 'benches/steps']) {
  cpSync(join(root, folder), join(site, folder), { recursive: true });
}
writeFileSync(join(site, 'index.html'), '<!doctype html><title>Threads</title>');
const server = await serve(site);
const browser = await chromium.launch(chromiumOptions());
try {
  console.log(`${machine()}; Chromium ${browser.version()}`);
  const printRow = startTable('A whole tick in the browser, mean ms', [
    'scene',
    'bodies',
    '1 thread',
    '2 threads',
    'gain',
    'ticks a second',
  ]);
  const page = await browser.newPage();
  for (const run of RUNS) {
    await page.goto(server.url);
    const [one, two] = await page.evaluate(askWorker, run);
    const cells = [figure(one), figure(two), times(one / two), whole(1000 / two)];
    printRow(run.scene, whole(run.bodies), ...cells);
  }
} finally {
  await browser.close();
  await server.close();
  rmSync(site, { recursive: true });
}
