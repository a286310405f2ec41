// Numbers are rounded to 32 bits on their way in. What is a hit in 64 bits must still be one.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { algorithms, BoxIndex, BroadPhase, init, World } from '../../js/index.js';
import { seeded } from './support/oracle.js';

await init();

test('a point ten metres from a circle’s centre, in degrees, is found', () => {
  const broad = new BroadPhase();
  broad.update([151.202368, -33.87, 151.202368, -33.87]);
  assert.deepEqual([...broad.queryCircle(151.202463, -33.87, 0.0001)], [0]);
  assert.deepEqual([...broad.queryCircle(151.2025, -33.87, 0.0001)], []);
});

/** Each kind of object, holding one disc or, with a radius of 0, one point. */
function* holders(algorithm, x, y, radius) {
  const broad = new BroadPhase({ algorithm });
  broad.updateCircles([x, y, radius]);
  yield broad;
  if (radius > 0) {
    const world = new World({ broadPhase: { algorithm } });
    world.addBody(x, y, radius);
    yield world;
    return world.free();
  }
  broad.update([x, y, x, y]);
  yield broad;
  const index = new BoxIndex({ algorithm });
  index.insert(x, y, x, y);
  yield index;
}

test('what only just touches is found by every query', () => {
  const random = seeded(3);
  // With all 53 bits in use.
  const scaled = (low, high) => 10 ** (low + (high - low) * random());
  for (let round = 0; round < 1000; round++) {
    const [x, y] = [0, 0].map(() => random.pick([-1, 1]) * scaled(-2, 5));
    const [radius, gap] = [random.pick([0, scaled(-3, 4)]), scaled(-4, 4)];
    const angle = (random.pick([random(), random.below(4) / 4]) + 1) * 2 * Math.PI;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const [rimX, rimY] = [x + radius * cos, y + radius * sin];
    const [outX, outY] = [rimX + gap * cos, rimY + gap * sin];
    const span = (a, b) => [Math.min(a, b), Math.max(a, b)];
    const [[minX, maxX], [minY, maxY]] = [span(rimX, outX), span(rimY, outY)];
    for (const object of holders(random.pick(algorithms()).name, x, y, radius)) {
      const found = {
        point: object.queryPoint(rimX, rimY).length,
        rectangle: object.query(minX, minY, maxX, maxY).length,
        circle: object.queryCircle(outX, outY, gap).length,
        batch: object.queryBatch('circle', [outX, outY, gap]).indices.length,
        nearest: object.nearest(outX, outY, 1, gap).length,
        'ray that ends on it': object.raycast(outX, outY, -cos, -sin, gap),
        'ray along it': object.raycast(rimX + gap * sin, rimY - gap * cos, -sin, cos),
      };
      const lost = Object.keys(found).filter((query) => !found[query]);
      const { name } = object.constructor;
      assert.deepEqual(lost, [], JSON.stringify({ lost, name, x, y, radius, gap, cos, sin }));
    }
  }
});
