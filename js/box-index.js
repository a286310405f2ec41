import { PairFinder } from './pair-finder.js';
import { bits, fields, handle, isHandle, number } from './runtime/arguments.js';
import { Owned } from './runtime/owned.js';

/** @import { Box, BroadPhaseOptions, Group } from './types.js' */

const GROUP_FIELDS = /** @type {const} */ (['category', 'mask']);

/** Keeps boxes that you insert, move and remove one at a time. It names them by handle. */
export class BoxIndex extends PairFinder {
  #owned;

  /** @param {BroadPhaseOptions} [options] */
  constructor(options) {
    const owned = new Owned('BoxIndex', ({ RawBoxIndex }) => new RawBoxIndex(options));
    super(owned);
    this.#owned = owned;
  }

  /**
   * Adds a box.
   * @param {number} minX
   * @param {number} minY
   * @param {number} maxX
   * @param {number} maxY
   * @param {Group} [group]
   * @returns {number} its handle, which no other box of this index will ever have
   */
  insert(minX, minY, maxX, maxY, group) {
    const { category = 1, mask = ~0 } = fields(group, GROUP_FIELDS);
    return this.#owned.raw.insert(
      number('minX', minX),
      number('minY', minY),
      number('maxX', maxX),
      number('maxY', maxY),
      bits('category', category),
      bits('mask', mask),
    );
  }

  /**
   * Gives a box new edges.
   * @param {number} box its handle
   * @param {number} minX
   * @param {number} minY
   * @param {number} maxX
   * @param {number} maxY
   */
  moveTo(box, minX, minY, maxX, maxY) {
    const { raw, exchange } = this.#owned;
    exchange.check(
      raw.moveTo(
        handle(box),
        number('minX', minX),
        number('minY', minY),
        number('maxX', maxX),
        number('maxY', maxY),
      ),
    );
  }

  /**
   * Removes a box.
   * @param {number} box its handle
   */
  remove(box) {
    this.#owned.raw.remove(handle(box));
  }

  /**
   * Whether a handle names a box that is still here.
   * @param {number} box
   * @returns {boolean}
   */
  contains(box) {
    const { raw } = this.#owned;
    return isHandle(box) && raw.contains(box);
  }

  /**
   * A box's edges.
   * @param {number} box its handle
   * @returns {Box}
   */
  get(box) {
    return this.#owned.raw.get(handle(box));
  }
}
