// The reference pile beside Box2D v3 and Rapier: 10,000 discs, 600 steps, all in wasm.
// `npm run bench -- steps-peers [box2d] [rapier]`

import { init, World } from '../js/index.js';
import { figure, startTable, times } from './lib/table.js';
import { machine, median } from './lib/timing.js';
import { box2d, nearmiss, rapier } from './steps/engines.js';
import { overlap, percent, rmsSpeed } from './steps/quality.js';
import { mean, takeTurns } from './steps/turns.js';

await init();
console.log(machine(['box2d3-wasm', '@dimforge/rapier2d-simd-compat']));
const scene = World.fromScene('reference-pile', { bodies: 10_000 });
const [start, radii] = [scene.positions(), scene.radii()];
/** @type {import('./steps/engines.js').Centers} */
const centers = Array.from(radii, (_, body) => [start[2 * body], start[2 * body + 1]]);

const asked = process.argv.slice(2);
const peers = [box2d, rapier].filter(({ name }) => asked.length === 0 || asked.includes(name));
const ours = [undefined, 5, 4].map((substeps) => nearmiss(centers, substeps));
const engines = [...ours, ...(await Promise.all(peers.map((make) => make(centers))))];
const samples = takeTurns(engines, { warmUp: 0, ticks: 600 });

const printRow = startTable('One step of the reference pile', [
  'engine',
  'mean ms',
  'median ms',
  'mean ÷ ours',
  'mean overlap',
  'worst overlap',
  'RMS speed',
]);
for (const [index, engine] of engines.entries()) {
  const depth = overlap(engine.positions(), radii);
  printRow(
    engine.name,
    figure(mean(samples[index])),
    figure(median(samples[index])),
    times(mean(samples[index]) / mean(samples[0])),
    percent(depth.mean),
    percent(depth.worst),
    rmsSpeed(engine.velocities()).toPrecision(2),
  );
}
