// Times the ticks of several worlds. It runs in browsers too.

export const TICK = 1 / 60;

/**
 * Steps the worlds in turns, so that a change in the machine's speed meets them all alike.
 * @param {{ step(seconds: number): void, prepare?(): void }[]} worlds `prepare` is not timed
 * @param {{ warmUp: number, ticks: number, turn?: number }} plan all in ticks
 * @returns {number[][]} for each world, the milliseconds of each tick after the warm-up
 */
export function takeTurns(worlds, { warmUp, ticks, turn = 20 }) {
  const samples = worlds.map(() => /** @type {number[]} */ ([]));
  for (let first = 0; first < warmUp + ticks; first += turn) {
    for (const [index, world] of worlds.entries()) {
      for (let tick = first; tick < Math.min(first + turn, warmUp + ticks); tick++) {
        world.prepare?.();
        const started = performance.now();
        world.step(TICK);
        if (tick >= warmUp) samples[index].push(performance.now() - started);
      }
    }
  }
  return samples;
}

/** @param {number[]} values */
export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** @param {number[]} samples @param {number} turn in ticks */
export const meansOfTurns = (samples, turn) =>
  Array.from({ length: samples.length / turn }, (_, at) =>
    mean(samples.slice(at * turn, (at + 1) * turn)),
  );
