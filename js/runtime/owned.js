import { engine } from './engine.js';
import { refusal } from './errors.js';

/**
 * An object in wasm memory, with the way into that memory.
 * @template {{ free(): void }} Raw
 */
export class Owned {
  /** @type {Raw | undefined} */
  #raw;
  #name;

  /**
   * @param {string} name the class that the user knows
   * @param {(bindings: import('./engine.js').Bindings) => Raw} create
   */
  constructor(name, create) {
    const { bindings, exchange } = engine();
    this.exchange = exchange;
    this.#name = name;
    this.#raw = create(bindings);
  }

  get raw() {
    if (this.#raw) return this.#raw;
    throw refusal(`this ${this.#name} was freed; make a new one`, 'freed');
  }

  free() {
    this.#raw?.free();
    this.#raw = undefined;
  }
}
