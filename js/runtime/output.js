import { throwIf } from './errors.js';

/** @import { Outcome } from './errors.js' */

/** Up to this many words, a loop copies about as fast as a call. */
const SHORT_COPY = 256;
/** Up to this many, a new array and a loop take about half the time of `slice`. */
const TINY_COPY = 16;

const DISTANCE = new Float64Array(1);
const DISTANCE_WORDS = new Uint32Array(DISTANCE.buffer);

/**
 * Reads the array result of an object's last call out of wasm memory. src/wasm/buffers.rs is the
 * other half. Each method takes what that call returned, and throws if it failed.
 */
export class Output {
  #views;
  #span;
  #start = 0;
  #end = 0;
  /** @type {Uint32Array} Most of the last result that `copyPairsInto` copied. */
  #head;
  #headStart = -1;

  /**
   * @param {import('./memory-views.js').MemoryViews} views
   * @param {number} span the address of two words, which say where the result starts and ends
   */
  constructor(views, span) {
    this.#views = views;
    this.#span = span;
    this.#head = views.words;
  }

  /**
   * Sets `#start` and `#end`, and returns views that reach them.
   * @param {Outcome} outcome
   */
  #locate(outcome) {
    throwIf(outcome);
    const views = this.#views;
    views.refresh(this.#span + 2);
    this.#start = views.words[this.#span];
    this.#end = views.words[this.#span + 1];
    views.refresh(this.#end);
    return views;
  }

  /** A copy of the result. @param {Outcome} outcome */
  words(outcome) {
    const { words } = this.#locate(outcome);
    const start = this.#start;
    const length = this.#end - start;
    if (length > TINY_COPY) return words.slice(start, start + length);
    const copy = new Uint32Array(length);
    for (let index = 0; index < length; index++) copy[index] = words[start + index];
    return copy;
  }

  /** A copy of the result. @param {Outcome} outcome */
  floats(outcome) {
    return this.#locate(outcome).floats.slice(this.#start, this.#end);
  }

  /**
   * What a ray met, if anything.
   * @template Hit
   * @param {Outcome} outcome
   * @param {(id: number, distance: number) => Hit} makeHit
   */
  hit(outcome, makeHit) {
    const { words } = this.#locate(outcome);
    if (this.#start === this.#end) return null;
    DISTANCE_WORDS[0] = words[this.#start + 1];
    DISTANCE_WORDS[1] = words[this.#start + 2];
    return makeHit(words[this.#start], DISTANCE[0]);
  }

  /** The result in place. @param {Outcome} outcome */
  wordsView(outcome) {
    return this.#locate(outcome).words.subarray(this.#start, this.#end);
  }

  /** The result in place. @param {Outcome} outcome */
  floatsView(outcome) {
    return this.#locate(outcome).floats.subarray(this.#start, this.#end);
  }

  /**
   * Copies a result that is one `x, y`.
   * @template {number[] | Float32Array | Float64Array} T
   * @param {T} out
   * @param {Outcome} outcome
   */
  copyVectorInto(out, outcome) {
    const { floats } = this.#locate(outcome);
    out[0] = floats[this.#start];
    out[1] = floats[this.#start + 1];
    return out;
  }

  /**
   * Copies as many `x, y` as fit, and returns how many there are.
   * @param {Float32Array} out
   * @param {Outcome} outcome
   */
  copyVectorsInto(out, outcome) {
    const { floats } = this.#locate(outcome);
    const total = this.#end - this.#start;
    const length = Math.min(total, out.length - (out.length % 2));
    if (length > 0) out.set(floats.subarray(this.#start, this.#start + length));
    return total / 2;
  }

  /**
   * Copies as many pairs as fit, and returns how many there are.
   *
   * A block copy needs a view of the exact length, and a new view is garbage. So one view, a little
   * short, serves for as long as the count stays near, and a loop copies the rest.
   * @param {Uint32Array} out
   * @param {Outcome} outcome
   */
  copyPairsInto(out, outcome) {
    const { words } = this.#locate(outcome);
    const start = this.#start;
    const total = this.#end - start;
    const length = Math.min(total, out.length - (out.length % 2));
    let copied = 0;
    if (length > SHORT_COPY) {
      const held = start === this.#headStart ? this.#head.length : 0;
      const slack = 2 * Math.min(length >> 4, 1024 + (length >> 7));
      if (held > length || held < length - 2 * slack) {
        this.#head = words.subarray(start, start + length - slack);
        this.#headStart = start;
      }
      out.set(this.#head);
      copied = this.#head.length;
    }
    for (; copied < length; copied += 2) {
      out[copied] = words[start + copied];
      out[copied + 1] = words[start + copied + 1];
    }
    return total / 2;
  }
}
