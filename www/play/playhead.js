/**
 * The moment that is on screen. It runs smoothly, just behind the newest tick, so that motion is
 * even whatever the tick rate and the display's rate are.
 */
export class Playhead {
  #tick = 0;
  #time = 0;

  /**
   * @param {number} now
   * @param {number} newest The tick that the picture shows.
   * @param {number} ticksPerSecond The rate at which ticks really come.
   * @returns how many ticks to step back from the picture
   */
  advance(now, newest, ticksPerSecond) {
    // Ticks and frames drift past each other, so a frame may need to reach a little beyond one tick.
    const reach = 1 + Math.min(1, ticksPerSecond / 100);
    const running = this.#tick + ((now - this.#time) * ticksPerSecond) / 1000;
    [this.#tick, this.#time] = [Math.min(newest, Math.max(newest - reach, running)), now];
    return newest - this.#tick;
  }
}

/** How fast a count has risen over the last second or so. */
export class RateMeter {
  /** @type {[time: number, count: number][]} */
  #samples = [];

  /**
   * @param {number} now
   * @param {number} count
   * @returns the rise in a second
   */
  measure(now, count) {
    const [lastTime, lastCount] = this.#samples.at(-1) ?? [now, count];
    if (count < lastCount || now - lastTime > 2000) this.#samples = [];
    this.#samples.push([now, count]);
    while (this.#samples.length > 2 && this.#samples[1][0] < now - 1000) this.#samples.shift();
    const [time, first] = this.#samples[0];
    return now > time ? ((count - first) * 1000) / (now - time) : 0;
  }
}
