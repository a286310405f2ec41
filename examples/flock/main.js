// Reynolds's boids: each bird keeps apart from its neighbours, matches their heading and joins them.

import { BroadPhase, init } from 'nearmiss';

const [BIRDS, SIGHT, SPEED] = [600, 24, 2];
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector('canvas'));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
const pairCount = /** @type {HTMLOutputElement} */ (document.querySelector('output'));

await init();
const broad = new BroadPhase();
const circles = new Float32Array(3 * BIRDS);
const birds = Array.from({ length: BIRDS }, () => {
  const [x, y] = [Math.random() * canvas.width, Math.random() * canvas.height];
  return { x, y, vx: Math.random() - 0.5, vy: Math.random() - 0.5 };
});
let hawk = { x: -100, y: -100 };
canvas.onpointermove = (event) => (hawk = { x: event.offsetX, y: event.offsetY });

/** A push back from the canvas's edges. @param {number} at @param {number} size */
const inwards = (at, size) => 0.004 * (Math.max(0, 50 - at) - Math.max(0, at + 50 - size));

function tick() {
  // Two circles of half the sight touch when their centres are within sight of each other.
  birds.forEach(({ x, y }, i) => circles.set([x, y, SIGHT / 2], 3 * i));
  broad.updateCircles(circles);
  const { offsets, indices } = broad.neighbors();
  pairCount.value = `${indices.length / 2}`;

  for (const i of broad.queryCircle(hawk.x, hawk.y, 50)) {
    birds[i].vx += 0.02 * (birds[i].x - hawk.x);
    birds[i].vy += 0.02 * (birds[i].y - hawk.y);
  }
  birds.forEach((bird, i) => {
    const count = offsets[i + 1] - offsets[i];
    for (let k = offsets[i]; k < offsets[i + 1]; k++) {
      const other = birds[indices[k]];
      const [dx, dy] = [other.x - bird.x, other.y - bird.y];
      const pull = 0.008 / count - 0.25 / (1 + dx * dx + dy * dy);
      bird.vx += pull * dx + (0.1 * (other.vx - bird.vx)) / count;
      bird.vy += pull * dy + (0.1 * (other.vy - bird.vy)) / count;
    }
    bird.vx += inwards(bird.x, canvas.width);
    bird.vy += inwards(bird.y, canvas.height);
    const scale = SPEED / (Math.hypot(bird.vx, bird.vy) || 1);
    bird.x += bird.vx *= scale;
    bird.y += bird.vy *= scale;
  });
}

function draw() {
  pen.reset();
  pen.strokeStyle = '#8ecae6';
  pen.lineWidth = 2;
  for (const { x, y, vx, vy } of birds) {
    pen.moveTo(x, y);
    pen.lineTo(x - 3 * vx, y - 3 * vy);
  }
  pen.stroke();
  requestAnimationFrame(draw);
}

setInterval(tick, 1000 / 60);
draw();
