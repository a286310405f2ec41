// The `nearmiss/lab` entry: what only the page needs. Unstable: any release may change it.

export { loadLab } from './runtime/lab-engine.js';
export { startWorkers } from './runtime/pool.js';
export { declareSettings, effectsOf, Session } from './lab/play.js';
export { algorithms, scenes } from './catalog.js';
export { Measurement, sweptOption, Viewer } from './lab/measure.js';
export { inks, Rasterizer } from './lab/painting.js';

/** @typedef {import('./lab/painting.js').Box} Box */
/** @typedef {import('./lab/painting.js').Lens} Lens */
/** @typedef {import('./lab/painting.js').View} View */
/** @typedef {import('./lab/play.js').Declaration} Declaration */
/** @typedef {import('./lab/play.js').Effects} Effects */
/** @typedef {import('./lab/play.js').Report} Report */
/** @typedef {import('./lab/play.js').Settings} Settings */
/** @typedef {import('./lab/play.js').Value} Value */
/** @typedef {import('./lab/measure.js').Subject} Subject */
/** @typedef {import('./lab/measure.js').Task} Task */
/** @typedef {import('./runtime/pool.js').Job} PoolJob */
