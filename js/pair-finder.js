import { fields, flag, mismatch } from './runtime/arguments.js';
import { BOXES } from './runtime/exchange.js';
import { Searchable } from './searchable.js';

/** @import { Owned } from './runtime/owned.js' */
/** @import { RawBoxIndex, RawBroadPhase } from '../dist/core/nearmiss.js' */
/** @import { BroadPhaseOptions, BroadPhaseStats, Numbers, PairOptions, RayHit, Settled } from './types.js' */

const PAIR_OPTIONS = /** @type {const} */ (['sorted']);

/**
 * What `BroadPhase` and `BoxIndex` share besides the queries: pairs, options and counters.
 * @extends {Searchable<RayHit>}
 */
export class PairFinder extends Searchable {
  #owned;

  /**
   * @param {Owned<RawBroadPhase | RawBoxIndex>} owned
   * @protected
   */
  constructor(owned) {
    super(owned);
    this.#owned = owned;
  }

  /** @param {PairOptions | undefined} options */
  #find(options) {
    const { sorted = false } = fields(options, PAIR_OPTIONS);
    return this.#owned.raw.pairs(flag('sorted', sorted));
  }

  /**
   * Every overlapping pair, once: `i, j` for each, with `i < j`.
   * @param {PairOptions} [options]
   * @returns {Uint32Array<ArrayBuffer>}
   */
  pairs(options) {
    return this.#owned.exchange.words(this.#find(options));
  }

  /**
   * `pairs` for game loops: it writes as many as fit into `out`, and allocates nothing.
   * @param {Uint32Array} out
   * @param {PairOptions} [options]
   * @returns {number} how many pairs there are; if that is over `out.length / 2`, call again with a larger array
   */
  pairsInto(out, options) {
    if (!ArrayBuffer.isView(out) || out[Symbol.toStringTag] !== 'Uint32Array') {
      throw mismatch('out', out, 'a Uint32Array');
    }
    return this.#owned.exchange.copyPairsInto(out, this.#find(options));
  }

  /**
   * `pairs` without the copy: a view of wasm memory, good only until your next call into nearmiss.
   * @param {PairOptions} [options]
   * @returns {Uint32Array}
   */
  pairsView(options) {
    return this.#owned.exchange.wordsView(this.#find(options));
  }

  /**
   * The overlaps between its own boxes and a second set, and none within either: for each, one of its own
   * and an index into `boxes`.
   * @param {Numbers} boxes `minX, minY, maxX, maxY` for each
   * @returns {Uint32Array<ArrayBuffer>}
   */
  pairsWith(boxes) {
    const { raw, exchange } = this.#owned;
    exchange.sendFloats(boxes, BOXES);
    return exchange.words(raw.pairsWith());
  }

  /**
   * Every option as it is now.
   * @returns {Settled<BroadPhaseOptions>}
   */
  options() {
    return this.#owned.raw.options();
  }

  /**
   * Changes the options that are given. The boxes stay.
   * @param {BroadPhaseOptions} changes
   */
  setOptions(changes) {
    this.#owned.raw.setOptions(changes);
  }

  /**
   * The counters. Those of pairs are from the last time that pairs were found.
   * @returns {BroadPhaseStats}
   */
  stats() {
    return this.#owned.raw.stats();
  }
}
