// The worker of steps-threads.js. For each scene that it is sent, it times one thread against two.

import { World } from '../../js/index.js';
import { initThreads } from '../../js/threads.js';
import { mean, takeTurns } from './turns.js';

onmessage = async ({ data: { scene, bodies, warmUp } }) => {
  try {
    await initThreads(2);
    const worlds = [1, 2].map((threads) =>
      World.fromScene(scene, { bodies, broadPhase: { threads } }),
    );
    const ms = takeTurns(worlds, { warmUp, ticks: 200 }).map(mean);
    if (worlds[0].hash() !== worlds[1].hash()) throw new Error('the threads changed the motion');
    for (const world of worlds) world.free();
    postMessage({ ms });
  } catch (error) {
    postMessage({ error: String(error) });
  }
};
