import { PairFinder } from './pair-finder.js';
import { Owned } from './runtime/owned.js';

/** @import { BoxOptions, BroadPhaseOptions, Numbers } from './types.js' */

/** Finds overlaps among boxes that you hand over afresh each frame. It names them by index. */
export class BroadPhase extends PairFinder {
  #owned;

  /** @param {BroadPhaseOptions} [options] */
  constructor(options) {
    const owned = new Owned('BroadPhase', ({ RawBroadPhase }) => new RawBroadPhase(options));
    super(owned);
    this.#owned = owned;
  }

  /**
   * Replaces the moving boxes.
   * @param {Numbers} boxes `minX, minY, maxX, maxY` for each
   * @param {BoxOptions} [options]
   */
  update(boxes, options) {
    const { raw, exchange } = this.#owned;
    exchange.check(raw.update(exchange.sendBoxes(boxes, options)));
  }

  /**
   * Replaces the static boxes, which are indexed once and never paired with each other. They are
   * numbered first: with `s` of them, moving box `i` has the index `s + i`.
   * @param {Numbers} boxes `minX, minY, maxX, maxY` for each
   * @param {BoxOptions} [options]
   */
  setStatic(boxes, options) {
    const { raw, exchange } = this.#owned;
    raw.setStatic(exchange.sendBoxes(boxes, options));
  }
}
