// Bullets hit enemies, and groups keep bullets from hitting bullets or enemies from hitting enemies.

import { BroadPhase, init } from 'nearmiss';

const [BULLET, ENEMY, MOST] = [1, 2, 1000];
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector('canvas'));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
const score = /** @type {HTMLOutputElement} */ (document.querySelector('output'));

await init();
const broad = new BroadPhase();
const boxes = new Float32Array(4 * MOST);
const categories = new Uint32Array(MOST);
const masks = new Uint32Array(MOST);
const pairs = new Uint32Array(2 * MOST);

/** @type {{ kind: number, x: number, y: number, vx: number, vy: number, size: number, hit?: boolean }[]} */
let things = [];
let aim = canvas.width / 2;
canvas.onpointermove = (event) => (aim = event.offsetX);

function tick() {
  things.push({ kind: BULLET, x: aim, y: 470, vx: Math.random() * 4 - 2, vy: -8, size: 4 });
  if (Math.random() < 0.4) {
    things.push({ kind: ENEMY, x: Math.random() * 620, y: 0, vx: 0, vy: 2, size: 20 });
  }
  things.forEach((thing, i) => {
    thing.x += thing.vx;
    thing.y += thing.vy;
    boxes.set([thing.x, thing.y, thing.x + thing.size, thing.y + thing.size], 4 * i);
    categories[i] = thing.kind;
    masks[i] = thing.kind === BULLET ? ENEMY : BULLET;
  });

  broad.update(boxes, { count: things.length, categories, masks });
  const hits = Math.min(broad.pairsInto(pairs), MOST);
  for (let k = 0; k < 2 * hits; k++) things[pairs[k]].hit = true;

  score.value = `${Number(score.value) + hits}`;
  things = things.filter(({ y, hit }) => !hit && y >= 0 && y < canvas.height);
}

function draw() {
  pen.reset();
  for (const { kind, x, y, size } of things) {
    pen.fillStyle = kind === BULLET ? '#ffd166' : '#ef476f';
    pen.fillRect(x, y, size, size);
  }
  requestAnimationFrame(draw);
}

setInterval(tick, 1000 / 60);
draw();
