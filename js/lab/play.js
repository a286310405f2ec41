import { labEngine } from './engine.js';

/** @typedef {import('./painting.js').Box} Box */
/** @typedef {string | number | boolean | null} Value `null` leaves the choice to the core. */
/** @typedef {Record<string, Value>} Settings Flat, keyed by the options' names. */

/**
 * @typedef {{ type: 'number' | 'integer', min: number, max: number }
 *   | { type: 'flag' }
 *   | { type: 'choice', choices: { name: string, label: string, help: string }[] }} Kind
 */

/**
 * @typedef {object} Declaration
 * @property {string} name
 * @property {string} label
 * @property {string} help
 * @property {Kind} kind
 * @property {boolean} optional
 * @property {Value} default
 * @property {'play' | 'scene' | 'broad' | 'cheats' | 'solver'} group
 */

/**
 * @typedef {object} Effects
 * @property {string[]} active The scene's, the broad phase's and the tool's options that have an effect.
 * @property {boolean} exact
 * @property {number} diameter Of a mean body.
 * @property {number} cellSize
 * @property {boolean} toolDrags
 */

/**
 * What the page shows in words and figures; src/lab/play/frame.rs describes the parts.
 * @typedef {object} Report
 * @property {number} ticks
 * @property {number} bodies
 * @property {number} culled
 * @property {Box} bounds
 * @property {Record<string, number> & { cellSize: [number, number] | null } | null} counters
 * @property {number} substeps
 * @property {Box | null} inset
 * @property {number | null} densest
 * @property {{ missed: number, missedInAll: number, duplicates: number, exactMs: number } | null} verdict
 * @property {{ body: number, visits: number, checked: number, overlapping: number, contacts: number } | null} inspection
 * @property {{ visits: number, checked: number, found: number } | null} probe
 * @property {{ tested: number, candidates: number } | null} rangeQuery
 * @property {{ shade: number, inside: number, entered: number, left: number }[]} observers
 */

/** @returns {Declaration[]} */
export const declareSettings = () => JSON.parse(labEngine().bindings.settingsJson());

/**
 * @param {Settings} settings
 * @returns {Effects}
 */
export const effectsOf = (settings) =>
  JSON.parse(labEngine().bindings.effectsJson(JSON.stringify(settings)));

/**
 * A reviver for `JSON.parse` that turns each of Rust's `{ min, max }` into a `Box`.
 * @param {string} _key
 * @param {any} value
 */
const reviveBoxes = (_key, value) => (value?.min ? [...value.min, ...value.max] : value);

/** A running scene, with its tools, counters and pictures. */
export class Session {
  #raw;

  /** @param {Settings} settings */
  constructor(settings) {
    this.#raw = new (labEngine().bindings.RawSession)(JSON.stringify(settings));
  }

  /** @param {Settings} settings Applied live; only another scene or seed restarts. */
  configure(settings) {
    this.#raw.configure(JSON.stringify(settings));
  }

  restart() {
    this.#raw.restart();
  }

  /** @param {{ type: string, x: number, y: number }} pointer */
  point({ type, x, y }) {
    this.#raw.point(type, x, y);
  }

  /**
   * Works on a tick for about that long.
   * @param {number} budgetMs
   * @returns whether the tick is finished
   */
  tick(budgetMs) {
    return this.#raw.tick(budgetMs);
  }

  /**
   * Like `tick`, but only counts: nothing moves.
   * @param {number} budgetMs
   */
  survey(budgetMs) {
    return this.#raw.survey(budgetMs);
  }

  hash() {
    return this.#raw.hash();
  }

  /**
   * @param {import('./painting.js').View} view
   * @param {ArrayBuffer} [spare] Memory to reuse for the picture.
   */
  draw({ region, pixel }, spare) {
    /** @type {Report} */
    const report = JSON.parse(this.#raw.draw(...region, pixel), reviveBoxes);
    return { report, picture: this.#raw.picture(spare), inset: report.inset && this.#raw.inset() };
  }

  free() {
    this.#raw.free();
  }
}
