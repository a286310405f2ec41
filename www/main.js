import { createTabs } from './tabs.js';

/**
 * Flat, keyed by the Rust option names. `null` means that the core chooses.
 * @typedef {Record<string, string | number | boolean | null>} Settings
 */

/**
 * What the shell offers to a tab.
 * @typedef {object} App
 * @property {() => Settings} settings Play's current settings.
 * @property {(changes: Settings) => void} apply Changes some of them.
 * @property {() => () => void} holdSimulation Stops the live simulation until the returned function is called.
 * @property {(name: string) => Promise<void>} showTab
 */

/** @type {Settings} */
const settings = { scene: 'gas', bodies: 1000, seed: 1, algorithm: 'bucket-grid' };

/** @type {App} */
const app = {
  settings: () => ({ ...settings }),
  apply: (changes) => void Object.assign(settings, changes),
  holdSimulation: () => () => {},
  showTab: (name) => showTab(name),
};

const tabModules = import.meta.glob('./{compare,data}/index.js');
/** @param {string} name */
const lazy = (name) => async (/** @type {HTMLElement} */ element) =>
  /** @type {any} */ (await tabModules[`./${name}/index.js`]()).mount(element, app);

const showTab = createTabs({
  play: () => ({ show() {}, hide() {} }),
  compare: lazy('compare'),
  data: lazy('data'),
});
