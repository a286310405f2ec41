import { copyBits, copyHandles, copyNumbers, fields, itemCount } from './arguments.js';
import { FilterInput } from './filter.js';

/** @import { BoxOptions, Numbers } from '../types.js' */
/** @import { Layout } from './arguments.js' */

/** @type {Layout} */
export const BOXES = { name: 'boxes', parts: ['minX', 'minY', 'maxX', 'maxY'], limit: 'boxes' };
/** @type {Layout} */
export const CIRCLES = { name: 'circles', parts: ['x', 'y', 'radius'], limit: 'boxes' };
/** @type {Layout} */
const HANDLES = { name: 'handles', parts: ['a handle'], limit: 'bodies' };
const BOX_OPTIONS = /** @type {const} */ (['count', 'categories', 'masks']);

/**
 * Copies the array argument of a call into wasm memory. src/wasm/buffers.rs is the other half. Each
 * method returns what the binding takes.
 */
export class Input {
  #raw;
  #views;
  #limits;
  #filter;
  #itemWords = 0;
  #groupWords = 0;
  #start = 0;

  /**
   * @param {import('./engine.js').Bindings} bindings
   * @param {import('./memory-views.js').MemoryViews} views
   */
  constructor(bindings, views) {
    this.#raw = new bindings.RawInput();
    this.#views = views;
    this.#limits = bindings.limits();
    this.#filter = new FilterInput(bindings, views, this.#limits);
  }

  /**
   * Returns the address to write at. The same size as last time needs no call into wasm.
   * @param {number} itemWords
   * @param {number} groupWords
   */
  #resize(itemWords, groupWords) {
    if (itemWords !== this.#itemWords || groupWords !== this.#groupWords) {
      this.#start = this.#raw.resize(itemWords, groupWords);
      this.#itemWords = itemWords;
      this.#groupWords = groupWords;
    }
    this.#views.refresh(this.#start + itemWords + groupWords);
    return this.#start;
  }

  /**
   * Copies a view of wasm memory, which resizing the input could empty.
   * @template T
   * @param {T} values
   * @returns {T}
   */
  #copyIfView(values) {
    const isView = ArrayBuffer.isView(values) && values.buffer === this.#views.buffer;
    return isView ? /** @type {any} */ (values).slice() : values;
  }

  /**
   * A flat array.
   * @param {Numbers} values
   * @param {Layout} layout
   * @param {number} [count] how many items to take from its start; all if left out
   */
  floats(values, layout, count) {
    const length = itemCount(values, layout, this.#limits, count) * layout.parts.length;
    const own = this.#copyIfView(values);
    const start = this.#resize(length, 0);
    copyNumbers(layout.name, own, length, this.#views.floats, start);
    return this.#raw;
  }

  /**
   * A flat array and the groups of its items.
   * @param {Numbers} values
   * @param {Layout} layout
   * @param {BoxOptions | undefined} options
   */
  grouped(values, layout, options) {
    const { count, categories, masks } = fields(options, BOX_OPTIONS);
    if (categories === undefined && masks === undefined) {
      return this.floats(values, layout, count);
    }
    const items = itemCount(values, layout, this.#limits, count);
    const length = items * layout.parts.length;
    const ownValues = this.#copyIfView(values);
    const ownCategories = this.#copyIfView(categories);
    const ownMasks = this.#copyIfView(masks);
    const start = this.#resize(length, 2 * items);
    const { floats, words } = this.#views;
    copyNumbers(layout.name, ownValues, length, floats, start);
    copyBits('categories', ownCategories ?? 1, items, words, start + length);
    copyBits('masks', ownMasks ?? ~0, items, words, start + length + 1);
    return this.#raw;
  }

  /**
   * A query's filter. It has memory of its own, so a call can take an array too.
   * @param {unknown} filter
   * @param {readonly string[]} [known] the fields that it may have
   */
  filter(filter, known) {
    return this.#filter.write(filter, known);
  }

  /**
   * Both arguments of a batch.
   * @param {Numbers} values
   * @param {Layout} layout
   * @param {unknown} filter
   * @param {readonly string[]} [known]
   */
  floatsAndFilter(values, layout, filter, known) {
    const own = this.#copyIfView(values);
    const rawFilter = this.filter(filter, known);
    return /** @type {const} */ ([this.floats(own, layout), rawFilter]);
  }

  /** @param {Uint8Array} bytes */
  bytes(bytes) {
    const own = this.#copyIfView(bytes);
    const start = this.#resize(Math.ceil(own.length / 4), 0);
    new Uint8Array(this.#views.words.buffer).set(own, 4 * start);
    return this.#raw;
  }

  /** @param {Numbers} handles */
  handles(handles) {
    const count = itemCount(handles, HANDLES, this.#limits);
    const own = this.#copyIfView(handles);
    const start = this.#resize(count, 0);
    copyHandles(own, count, this.#views.words, start);
    return this.#raw;
  }

  /**
   * A flat array and the handles of the bodies that its items are for.
   * @param {Numbers} values
   * @param {Layout} layout
   * @param {Numbers} handles
   */
  floatsFor(values, layout, handles) {
    const length = itemCount(values, layout, this.#limits) * layout.parts.length;
    const count = itemCount(handles, HANDLES, this.#limits);
    const ownValues = this.#copyIfView(values);
    const ownHandles = this.#copyIfView(handles);
    const start = this.#resize(length, count);
    copyNumbers(layout.name, ownValues, length, this.#views.floats, start);
    copyHandles(ownHandles, count, this.#views.words, start + length);
    return this.#raw;
  }
}
