import { engine } from '../runtime/engine.js';

/** The build that `loadLab` loaded. */
export const labEngine = () =>
  /** @type {import('../runtime/lab-engine.js').LabEngine} */ (engine());
