// Moves arrays in and out of wasm memory with one copy each way. src/wasm/exchange.rs is the other half.

import { BITS, fields, handle, isBits, isList, mismatch, whole } from './arguments.js';
import { refusal } from './errors.js';

/** @import { BoxOptions, Numbers } from '../types.js' */

/**
 * How a flat array holds its items.
 * @typedef {object} Layout
 * @property {string} name what the caller knows the array as
 * @property {string[]} parts the numbers of one item
 * @property {keyof import('../types.js').Limits} limit the limit on the count of items
 */

/** @type {Layout} */
export const BOXES = { name: 'boxes', parts: ['minX', 'minY', 'maxX', 'maxY'], limit: 'boxes' };
/** @type {Layout} */
const HANDLES = { name: 'handles', parts: ['a handle'], limit: 'bodies' };
const BOX_OPTIONS = /** @type {const} */ (['count', 'categories', 'masks']);

/** Up to this many words, a loop copies about as fast as a call. */
const SHORT_COPY = 256;

export class Exchange {
  #bindings;
  #memory;
  #limits;
  /** @type {ArrayBufferLike | undefined} */
  #buffer;
  #words = new Uint32Array(0);
  #floats = new Float32Array(0);
  /** Most of the last result that `copyPairsInto` copied, and the word that it starts at. */
  #head = this.#words;
  #headStart = 0;

  /**
   * @param {import('./engine.js').Bindings} bindings
   * @param {WebAssembly.Memory} memory
   */
  constructor(bindings, memory) {
    this.#bindings = bindings;
    this.#memory = memory;
    this.#limits = bindings.limits();
  }

  /**
   * Growing the memory empties every view of it, or leaves it short if the memory is shared.
   * @param {number} end the views must reach up to this word
   */
  #cover(end) {
    if (end < this.#words.length) return;
    this.#buffer = this.#memory.buffer;
    this.#words = new Uint32Array(this.#buffer);
    this.#floats = new Float32Array(this.#buffer);
  }

  /**
   * Passes on a binding's reply, or throws the error that a negative one stands for.
   * @param {number} reply
   */
  check(reply) {
    if (reply < 0) throw this.#bindings.takeError();
    return reply;
  }

  /**
   * Makes room for the next call's input, and returns the word that it starts at.
   * @param {number} words
   */
  #reserve(words) {
    const start = this.check(this.#bindings.reserveInput(words));
    this.#cover(start + words);
    return start;
  }

  /**
   * How many items to read.
   * @param {unknown} values
   * @param {Layout} layout
   * @param {number} [count]
   */
  #count(values, { name, parts, limit }, count) {
    if (!isList(values)) {
      throw mismatch(name, values, `an array or typed array with ${parts.join(', ')} for each`);
    }
    if (Array.isArray(values) && typeof values[0] === 'object') {
      throw mismatch(
        `${name}[0]`,
        values[0],
        `a number: the array is flat, ${parts.join(', ')}, …`,
      );
    }
    const held = values.length / parts.length;
    if (count === undefined && !Number.isInteger(held)) {
      throw refusal(
        `${name} has ${values.length} numbers; the length must be divisible by ${parts.length}, for ${parts.join(', ')}`,
      );
    }
    const items = count === undefined ? held : whole('count', count);
    if (items > held) {
      throw refusal(`count is ${items}, but ${name} holds only ${Math.floor(held)}; lower it`);
    }
    const most = this.#limits[limit];
    if (items <= most) return items;
    throw refusal(`${items} ${name} pass the limit of ${most}; use fewer`, 'limit-exceeded');
  }

  /**
   * A view of wasm memory is copied, since making room for it could empty it.
   * @template T
   * @param {T} values
   * @returns {T}
   */
  #detach(values) {
    const isView = ArrayBuffer.isView(values) && values.buffer === this.#buffer;
    return isView ? /** @type {any} */ (values).slice() : values;
  }

  /**
   * @param {Numbers} values
   * @param {string} name
   * @param {number} length
   * @param {number} start
   */
  #writeFloats(values, name, length, start) {
    const floats = this.#floats;
    if (ArrayBuffer.isView(values)) {
      return floats.set(length < values.length ? values.subarray(0, length) : values, start);
    }
    for (let index = 0; index < length; index++) {
      const value = values[index];
      if (typeof value !== 'number') throw mismatch(`${name}[${index}]`, value, 'a number');
      floats[start + index] = value;
    }
  }

  /**
   * Writes every second word, from one number for all boxes or from one for each.
   * @param {Numbers | number} values
   * @param {string} name
   * @param {number} count
   * @param {number} start
   */
  #writeBits(values, name, count, start) {
    const words = this.#words;
    if (isBits(values)) {
      for (let index = 0; index < count; index++) words[start + 2 * index] = values;
      return;
    }
    if (!isList(values)) throw mismatch(name, values, `${BITS}, or an array with one for each box`);
    if (values.length < count) {
      throw refusal(`${name} has ${values.length} numbers for ${count} boxes; give one for each`);
    }
    for (let index = 0; index < count; index++) {
      const value = values[index];
      if (!isBits(value)) throw mismatch(`${name}[${index}]`, value, BITS);
      words[start + 2 * index] = value;
    }
  }

  /**
   * Makes a flat array the next call's input.
   * @param {Numbers} values
   * @param {Layout} layout
   * @param {number} [count] how many items to take from its start; all if left out
   */
  sendFloats(values, layout, count) {
    const length = this.#count(values, layout, count) * layout.parts.length;
    this.#writeFloats(this.#detach(values), layout.name, length, this.#reserve(length));
  }

  /**
   * Makes boxes the next call's input, followed by their groups if they have any.
   * @param {Numbers} boxes
   * @param {BoxOptions | undefined} options
   * @returns {boolean} whether they have groups
   */
  sendBoxes(boxes, options) {
    const { count, categories, masks } = fields(options, BOX_OPTIONS);
    if (categories === undefined && masks === undefined) {
      this.sendFloats(boxes, BOXES, count);
      return false;
    }
    const items = this.#count(boxes, BOXES, count);
    const [ownCategories, ownMasks] = [this.#detach(categories), this.#detach(masks)];
    const ownBoxes = this.#detach(boxes);
    const start = this.#reserve(6 * items);
    this.#writeFloats(ownBoxes, BOXES.name, 4 * items, start);
    this.#writeBits(ownCategories ?? 1, 'categories', items, start + 4 * items);
    this.#writeBits(ownMasks ?? ~0, 'masks', items, start + 4 * items + 1);
    return true;
  }

  /**
   * Makes handles the next call's input.
   * @param {Numbers} handles
   */
  sendHandles(handles) {
    const count = this.#count(handles, HANDLES);
    const own = this.#detach(handles);
    const start = this.#reserve(count);
    for (let index = 0; index < count; index++) {
      this.#words[start + index] = handle(own[index], 'an item of handles');
    }
  }

  /**
   * The word that the last call's result starts at.
   * @param {number} reply
   */
  #resultStart(reply) {
    const length = this.check(reply);
    const start = this.#bindings.resultStart();
    this.#cover(start + length);
    return start;
  }

  /** A copy of a call's result. @param {number} length the binding's reply */
  words(length) {
    const start = this.#resultStart(length);
    return this.#words.slice(start, start + length);
  }

  /** A copy of a call's result. @param {number} length the binding's reply */
  floats(length) {
    const start = this.#resultStart(length);
    return this.#floats.slice(start, start + length);
  }

  /** A call's result where it lies. @param {number} length the binding's reply */
  wordsView(length) {
    const start = this.#resultStart(length);
    return this.#words.subarray(start, start + length);
  }

  /** A call's result where it lies. @param {number} length the binding's reply */
  floatsView(length) {
    const start = this.#resultStart(length);
    return this.#floats.subarray(start, start + length);
  }

  /**
   * Copies as many of a call's pairs as fit, and returns how many there are.
   *
   * A block copy needs a view of the exact length, and a new view is garbage. So one view, a little
   * short, serves for as long as the count stays near, and a loop copies the rest.
   * @param {Uint32Array} out
   * @param {number} reply
   */
  copyPairsInto(out, reply) {
    const start = this.#resultStart(reply);
    const words = this.#words;
    const length = Math.min(reply, out.length - (out.length % 2));
    let copied = 0;
    if (length > SHORT_COPY) {
      const held = start === this.#headStart ? this.#head.length : 0;
      if (held > length || held < length - (length >> 2)) {
        this.#head = words.subarray(start, start + length - (length >> 3));
        this.#headStart = start;
      }
      out.set(this.#head);
      copied = this.#head.length;
    }
    for (; copied < length; copied++) out[copied] = words[start + copied];
    return reply / 2;
  }
}
