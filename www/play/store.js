import { lab, scenes } from 'nearmiss/lab';
import { clamp } from '../stage/camera.js';
import { notify } from '../ui/notices.js';
import { nearestLegal } from './legal.js';

/** @import { Declaration, Settings } from 'nearmiss/lab' */

const MIN_BODIES = 2;
export const MAX_BODIES = 200_000;
/** One core is left for painting: a tick waits for any thread that loses its core. */
const DEFAULT_THREADS = Math.max(1, Math.min((navigator.hardwareConcurrency || 1) - 1, 8));

/** Cells beyond these show nothing new, and the core's own limits are too long to print. */
const CELL_SIZES = /** @type {const} */ ({ type: 'number', min: 0.01, max: 1e9 });

const MOST_NOTES = 10;

/** @param {string[]} notes */
function listed(notes) {
  const rest = notes.length - MOST_NOTES;
  const more = rest > 0 ? [`Other settings that were mended: ${rest}.`] : [];
  return [...notes.slice(0, MOST_NOTES), ...more].join('\n');
}

/** Play's settings, always legal. Every change goes through `apply`. */
export class Store {
  /** @type {Map<string, Declaration>} */
  declarations = new Map(
    lab()
      .declareSettings()
      .map((declaration) => [declaration.name, declaration]),
  );
  /** @type {Settings} */
  defaults = {
    ...Object.fromEntries(
      [...this.declarations].map(([name, declaration]) => [name, declaration.default]),
    ),
    threads: DEFAULT_THREADS,
  };
  settings = this.defaults;
  effects = lab().effectsOf(this.settings);
  #scenes = scenes();
  /** Until a count is asked for, each scene opens with its own. */
  #bodiesChosen = false;
  /** @type {(() => void)[]} */
  #listeners = [];

  /**
   * Calls `listener` now, and after every change.
   * @param {() => void} listener
   */
  watch(listener) {
    this.#listeners.push(listener);
    listener();
  }

  /** @param {string} name */
  declaration(name) {
    const declaration = this.declarations.get(name);
    if (!declaration) throw new Error(`There is no setting "${name}".`);
    return declaration;
  }

  /** @param {import('nearmiss/lab').Value} name */
  scene(name = this.settings.scene) {
    return this.#scenes.find((scene) => scene.name === name) ?? this.#scenes[0];
  }

  /** The counts that a scene can show. */
  bodyRange({ minBodies, maxBodies } = this.scene()) {
    return { min: Math.max(minBodies, MIN_BODIES), max: Math.min(maxBodies, MAX_BODIES) };
  }

  /** @param {string} name */
  isActive(name) {
    return this.effects.active.includes(name);
  }

  /**
   * Changes some settings. A value that is not legal becomes the nearest that is, with a visible note.
   * @param {Settings} changes
   * @param {string[]} [notes] More to say in that note.
   */
  apply(changes, notes = []) {
    const next = { ...this.settings };
    /** @type {(declaration: Declaration) => void} */
    const take = (declaration) => {
      const { value, note } = nearestLegal(
        declaration,
        changes[declaration.name],
        next[declaration.name],
      );
      next[declaration.name] = value;
      if (note) notes.push(note);
    };
    for (const declaration of this.declarations.values()) {
      const { name } = declaration;
      if (!(name in changes) || name === 'bodies') continue;
      take(name === 'cellSize' ? { ...declaration, kind: CELL_SIZES } : declaration);
    }

    const scene = this.scene(next.scene);
    const { min, max } = this.bodyRange(scene);
    next.bodies = this.#bodiesChosen ? clamp(Number(next.bodies), min, max) : scene.bodies;
    if ('bodies' in changes) {
      take({ ...this.declaration('bodies'), kind: { type: 'integer', min, max } });
      this.#bodiesChosen = next.bodies !== scene.bodies;
    }

    if (notes.length > 0) notify('settings', listed(notes));
    [this.settings, this.effects] = [next, lab().effectsOf(next)];
    for (const listener of this.#listeners) listener();
  }
}
