import { algorithms, declareSettings, loadLab, scenes } from 'nearmiss/lab';
import { MAX_BODIES, MIN_BODIES } from '../play/store.js';
import { el } from '../ui/dom.js';
import { choice, slider } from '../ui/fields.js';
import { formatCount } from '../ui/format.js';
import './measurements.css';
import { createRaceCard } from './race.js';
import { createScalingCard } from './scaling.js';
import { createSweepCard } from './sweep.js';
import { counted } from './words.js';

/**
 * The Compare tab: a race, a scaling run and a sweep on Play's scene.
 * @param {HTMLElement} panel
 * @param {import('../main.js').App} app
 * @returns {Promise<import('../tabs.js').Panel>}
 */
export async function mount(panel, app) {
  await loadLab();
  const sceneInfo = () => scenes().find(({ name }) => name === app.settings().scene) ?? scenes()[0];
  const mostBodies = () => Math.min(sceneInfo().maxBodies, MAX_BODIES);

  /** @param {boolean} withCount */
  const bench = (withCount) => ({
    quiet: app.holdSimulation,
    source() {
      const settings = app.settings();
      const count = withCount ? ` with ${counted(Number(settings.bodies), 'body', 'bodies')}` : '';
      return { name: `${sceneInfo().label}${count}`, settings };
    },
  });

  /**
   * Gives Play the very options that were measured.
   * @param {import('./types.js').Entry} entry
   */
  function play(entry) {
    const { algorithm, options } = entry;
    /** @type {string[]} */
    const own = algorithms().find(({ name }) => name === algorithm)?.options ?? [];
    const reset = declareSettings().filter(
      ({ name, group }) => own.includes(name) || group === 'cheats',
    );
    const defaults = Object.fromEntries(reset.map((option) => [option.name, option.default]));
    // Left unset, Play would not choose the cell size that the library chose.
    const cell = entry.status === 'measured' &&
      entry.cellSize !== null && { cellSize: entry.cellSize };
    app.apply({ ...defaults, ...cell, ...options, algorithm, useBroadPhase: true });
    app.showTab('play');
  }

  const race = createRaceCard(bench(true), {
    question: 'Which algorithm is fastest on the very same frames?',
    rowAction: { label: 'Watch', run: play },
  });
  const scaling = createScalingCard(bench(false));
  const sweep = createSweepCard(bench(true), {
    baseline: 'in Play',
    applyLabel: 'Apply in Play',
    onApply: play,
  });

  /** @param {import('nearmiss/lab').Settings} changes */
  function change(changes) {
    app.apply(changes);
    showSettings();
  }
  const scene = choice({
    label: 'Scene',
    choices: scenes().map(({ name, label, summary }) => ({ name, label, help: summary })),
    onChange: (name) => change({ scene: name }),
  });
  const bodies = slider({
    label: 'Bodies',
    min: MIN_BODIES,
    max: mostBodies(),
    log: true,
    whole: true,
    format: formatCount,
    onChange: (count) => change({ bodies: count }),
  });

  function showSettings() {
    const settings = app.settings();
    scene.set(String(settings.scene));
    bodies.setRange(MIN_BODIES, mostBodies());
    bodies.set(Number(settings.bodies));
    sweep.suggest(settings.algorithm);
  }

  const intro = el(
    'div',
    { class: 'intro' },
    el('h2', {}, 'Which broad phase, and with what settings?'),
    el(
      'p',
      { class: 'muted' },
      'Play’s scene is recorded, and every algorithm gets the same frames. All times are measured here, on your machine.',
    ),
  );
  const setup = el('div', { class: 'setup' }, intro, scene.element, bodies.element);
  panel.append(
    el('div', { class: 'stack lab' }, setup, race.element, scaling.element, sweep.element),
  );

  let opened = false;
  return {
    show() {
      showSettings();
      if (!opened) race.run();
      opened = true;
    },
    hide() {
      for (const card of [race, scaling, sweep]) card.cancel();
    },
  };
}
