// A tick in which 1 % of the bodies are removed and as many added, against one with no edit.
// `npm run bench -- steps-edits [bodies…]`

import { init, World } from '../js/index.js';
import { ratio } from './lib/ratio.js';
import { figure, startTable, whole } from './lib/table.js';
import { machine } from './lib/timing.js';
import { mean, meansOfTurns, takeTurns, TICK } from './steps/turns.js';

const SHARE = 0.01;
/** A turn is long enough to hold the ticks that put the bodies back in order. */
const PLAN = { warmUp: 20, ticks: 200, turn: 20 };

/**
 * @typedef {object} Case
 * @property {string} name
 * @property {import('../js/index.js').Scene} scene
 * @property {number} settle ticks before the edits start
 * @property {boolean} inPlace whether each new body goes where a removed one was, or anywhere
 */

/** @type {Case[]} */
const CASES = [
  { name: 'pile, replaced in place', scene: 'reference-pile', settle: 300, inPlace: true },
  { name: 'gas, replaced in place', scene: 'gas', settle: 20, inPlace: true },
  { name: 'gas, added anywhere', scene: 'gas', settle: 20, inPlace: false },
];

let seed = 1;
const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;

/** Moves `count` items that are picked at random to the front. @param {Uint32Array} items @param {number} count */
function pick(items, count) {
  for (let place = 0; place < count; place++) {
    const other = place + Math.floor(random() * (items.length - place));
    [items[place], items[other]] = [items[other], items[place]];
  }
}

/**
 * A world that is edited before each tick. Choosing the edits is not timed, and making them is.
 * @param {World} world
 * @param {boolean} inPlace
 */
function edited(world, inPlace) {
  const handles = world.handles();
  const count = Math.round(SHARE * handles.length);
  const [removed, discs] = [new Uint32Array(count), new Float32Array(3 * count)];
  const { radius, friction, restitution, velocity } = world.body(handles[0]);
  const [minX, minY, maxX, maxY] = world.options().bounds ?? [0, 0, 0, 0];
  const between = (/** @type {number} */ min, /** @type {number} */ max) =>
    min + radius + random() * (max - min - 2 * radius);
  return {
    prepare() {
      pick(handles, count);
      removed.set(handles.subarray(0, count));
      for (const [place, body] of removed.entries()) {
        const center = inPlace ? world.position(body) : [between(minX, maxX), between(minY, maxY)];
        discs.set([...center, radius], 3 * place);
      }
      // So the order of the calls does not tell which body replaces which.
      pick(removed, count);
    },
    step(/** @type {number} */ seconds) {
      world.removeBodies(removed);
      handles.set(world.addBodies(discs, { friction, restitution, velocity }));
      world.step(seconds);
    },
  };
}

await init();
console.log(machine());
const asked = process.argv.slice(2).map(Number);
const printRow = startTable('A tick in which 1 % of the bodies are removed and added', [
  'case'.padEnd(24),
  'bodies',
  'no edit, mean ms',
  'edited, mean ms',
  'ratio'.padStart(17),
]);
for (const bodies of asked.length > 0 ? asked : [10_000]) {
  for (const { name, scene, settle, inPlace } of CASES) {
    const plain = World.fromScene(scene, { bodies, spread: 0 });
    for (let tick = 0; tick < settle; tick++) plain.step(TICK);
    const twin = World.fromSnapshot(plain.snapshot());
    const [without, withEdits] = takeTurns([plain, edited(twin, inPlace)], PLAN);
    printRow(
      name,
      whole(bodies),
      figure(mean(without)),
      figure(mean(withEdits)),
      ratio(meansOfTurns(withEdits, PLAN.turn), meansOfTurns(without, PLAN.turn)),
    );
    plain.free();
    twin.free();
  }
}
