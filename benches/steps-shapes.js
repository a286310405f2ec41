// What static shapes cost a gas of 10,000 bodies: wasm, one thread, default solver settings.
// `npm run bench -- steps-shapes`

import { init, World } from '../js/index.js';
import { ratio } from './lib/ratio.js';
import { figure, startTable, whole } from './lib/table.js';
import { machine, median } from './lib/timing.js';
import { takeTurns } from './steps/turns.js';

const COUNTS = [10, 1000];
/** Half the width of a shape, which is twice that of a body. */
const REACH = 4;

/** @type {Parameters<World['addCollider']>[0][]} */
const SHAPES = [
  { type: 'circle', radius: REACH },
  { type: 'box', halfSize: [REACH, REACH / 2], rounding: 1 },
  { type: 'capsule', from: [-REACH, 0], to: [REACH, 0], radius: 1 },
  { type: 'polygon', points: [0, 2, 4].map((at) => [REACH * Math.cos(at), REACH * Math.sin(at)]) },
];

/** @param {number} count */
function gasAmongShapes(count) {
  const world = World.fromScene('gas', { bodies: 10_000 });
  world.setOptions({ substeps: new World().options().substeps });
  const [minX, minY, maxX, maxY] = /** @type {number[]} */ (world.options().bounds);
  for (let number = 1; number <= count; number++) {
    // Multiples of two irrational numbers scatter the shapes with no seed.
    const [across, up] = [(number * Math.SQRT2) % 1, (number * Math.sqrt(3)) % 1];
    world.addCollider(SHAPES[number % SHAPES.length], {
      position: [minX + across * (maxX - minX), minY + up * (maxY - minY)],
      angle: number,
    });
  }
  return world;
}

await init();
console.log(machine());
const ms = takeTurns(COUNTS.map(gasAmongShapes), { warmUp: 120, ticks: 600 });
const printRow = startTable('A tick of 10,000 bodies among scattered shapes', [
  'shapes',
  'median ms',
  'ratio',
]);
for (const [row, count] of COUNTS.entries()) {
  printRow(whole(count), figure(median(ms[row])), ratio(ms[row], ms[0]));
}
