// The `nearmiss/lab` entry: what only the page needs. Unstable: any release may change it.

export { loadLab } from './runtime/lab-engine.js';
export { inks, Rasterizer } from './lab/painting.js';

/** @typedef {import('./lab/painting.js').Box} Box */
/** @typedef {import('./lab/painting.js').Lens} Lens */
/** @typedef {import('./lab/painting.js').View} View */
