// Loads the build that also holds what only the page needs.

import { instantiate, once, useEngine } from './engine.js';
import { coreCount, loadThreaded } from './pool.js';

/**
 * @typedef {import('./engine.js').Engine<import('./pool.js').LabBindings> & { oneThreadBecause?: string }} LabEngine
 */

const loadUnthreaded = once(async () => {
  const glue = await import('../../dist/lab/nearmiss.js');
  return instantiate(glue, new URL('../../dist/lab/nearmiss_bg.wasm', import.meta.url));
});

/**
 * Loads the lab build, and makes the library's classes use it. If threads are asked for and can't
 * be had, it runs on one and gives the reason.
 * @param {object} [options]
 * @param {(job: import('./pool.js').Job) => Promise<void>} [options.startWorkers] Asks for threads, one
 *   for each core, and has `startWorkers` called for them.
 * @returns {Promise<LabEngine>}
 */
export async function loadLab({ startWorkers } = {}) {
  /** @param {Error} error */
  const fallBack = async (error) => ({
    ...(await loadUnthreaded()),
    oneThreadBecause: error.message,
  });
  // Two at least, so that the threaded path can be tried on any machine.
  const loaded = await (startWorkers
    ? loadThreaded(Math.max(coreCount(), 2), startWorkers).catch(fallBack)
    : loadUnthreaded());
  useEngine(loaded);
  return loaded;
}
