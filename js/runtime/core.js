import * as bindings from '../../dist/core/nearmiss.js';
import { instantiate, isLoaded, once, useEngine } from './engine.js';

const instantiateOnce = once(instantiate);

/**
 * Makes the core build the engine, unless there is one.
 * @param {Parameters<typeof instantiate>[1]} from
 * @param {string} fix
 */
export async function loadCore(from, fix) {
  if (isLoaded()) return;
  const loaded = await instantiateOnce(bindings, from, fix);
  if (!isLoaded()) useEngine(loaded);
}
