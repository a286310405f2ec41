// Balls fall past a peg onto a paddle that follows the pointer. Each bounce on the paddle scores.

import { init, World } from 'nearmiss';

const TICK = 1 / 60;
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector('canvas'));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
const score = /** @type {HTMLOutputElement} */ (document.querySelector('output'));

await init();
// The world is in canvas pixels, so y points down and gravity is positive.
const world = new World({ gravity: [0, 600] });
const paddle = world.addCollider(
  { type: 'capsule', from: [-70, 0], to: [70, 0], radius: 8 },
  { position: [320, 440], restitution: 0.9 },
);
world.addCollider({ type: 'circle', center: [200, 220], radius: 40 });
// Everything below the canvas is a sensor, which reports the balls that are lost.
const pit = world.addCollider(
  { type: 'half-plane', point: [0, 500], normal: [0, -1] },
  { sensor: true },
);
let aim = 320;
canvas.onpointermove = (event) => (aim = event.offsetX);

function tick() {
  if (Math.random() < 0.3) {
    world.addBody(150 + Math.random() * 340, 0, 5 + Math.random() * 5, { restitution: 0.8 });
  }
  world.moveCollider(paddle, aim, 440);
  world.step(TICK);

  const { pairs } = world.colliderContactDetails('began');
  for (let k = 0; k < pairs.length; k += 2) {
    if (pairs[k + 1] === paddle) score.value = `${Number(score.value) + 1}`;
    if (pairs[k + 1] === pit) world.removeBody(pairs[k]);
  }
}

/** @param {number} x @param {number} y @param {number} radius @param {string} color */
function disc(x, y, radius, color) {
  pen.fillStyle = color;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

function draw() {
  pen.reset();
  const bodies = world.collectRenderBuffer();
  for (let k = 0; k < bodies.length; k += 4) {
    disc(bodies[k], bodies[k + 1], bodies[k + 2], `hsl(${200 - 160 * bodies[k + 3]} 90% 60%)`);
  }
  disc(200, 220, 40, '#8d99ae');
  pen.beginPath();
  pen.roundRect(aim - 78, 432, 156, 16, 8);
  pen.fill();
  requestAnimationFrame(draw);
}

setInterval(tick, 1000 * TICK);
draw();
