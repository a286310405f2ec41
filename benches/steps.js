// The time of a whole tick of the gas on each algorithm: wasm, one thread, default options.
// `npm run bench -- steps [bodies…]`

import { algorithms, init, World } from '../js/index.js';
import { ratio } from './lib/ratio.js';
import { figure, startTable, whole } from './lib/table.js';
import { machine, median } from './lib/timing.js';
import { takeTurns } from './steps/turns.js';

const TICKS = 100;
const asked = process.argv.slice(2).map(Number);
const counts = asked.length > 0 ? asked : [1000, 3000, 10_000, 100_000];

await init();
console.log(machine());
const names = algorithms().map(({ name }) => name);
const columns = counts.map((bodies) => {
  const worlds = names.map((algorithm) =>
    World.fromScene('gas', { bodies, broadPhase: { algorithm } }),
  );
  // A tick of brute force takes seconds at 100,000 bodies.
  const ticks = Math.max(3, Math.min(TICKS, Math.round(500_000 / bodies)));
  const samples = takeTurns(worlds, { warmUp: ticks, ticks, turn: 5 });
  if (new Set(worlds.map((world) => world.hash())).size > 1) {
    throw new Error(`the algorithms moved ${bodies} bodies differently`);
  }
  // The others go on without it, since a few ticks would say more about the machine than about them.
  const quick = worlds.filter((_, index) => names[index] !== 'brute');
  const later = takeTurns(quick, { warmUp: 0, ticks: TICKS - ticks, turn: 5 });
  quick.forEach((world, index) => samples[worlds.indexOf(world)].push(...later[index]));
  for (const world of worlds) world.free();
  const auto = samples[names.indexOf('auto')];
  return samples.map((ms) => (ms === auto ? `${figure(median(ms))} ms` : ratio(ms, auto)));
});

const printRow = startTable('A whole tick of the gas, over that of auto', [
  'algorithm',
  ...counts.map(whole),
]);
for (const [row, name] of names.entries()) {
  printRow(name, ...columns.map((column) => column[row]));
}
