import { el, setText } from '../ui/dom.js';
import { slider } from '../ui/fields.js';
import { formatCount, formatNumber, messageOf } from '../ui/format.js';
import { notify } from '../ui/notices.js';
import { settingField } from './setting-field.js';
import { MAX_BODIES, MIN_BODIES } from './store.js';

/** @typedef {import('./store.js').Store} Store */
/** @typedef {import('nearmiss/lab').Report} Report */

/** The smallest cell on the slider, in body diameters. */
const SMALLEST_CELL = 0.25;
const CELL_HELP = 'Too small, and a body is in many cells. Too large, and a cell holds a crowd.';

/** @param {Store} store */
function bodiesSlider(store) {
  const field = slider({
    label: 'Bodies',
    min: MIN_BODIES,
    max: MAX_BODIES,
    log: true,
    whole: true,
    format: formatCount,
    onChange: (bodies) => store.apply({ bodies }),
  });
  store.watch(() => {
    field.setRange(MIN_BODIES, Math.min(store.scene().maxBodies, MAX_BODIES));
    field.set(Number(store.settings.bodies));
  });
  return field.element;
}

/**
 * It stays in place where it has no effect, and says why.
 * @param {Store} store
 */
function cellSlider(store) {
  /** @type {Report | undefined} */
  let report;
  const reason = el('span');
  const useGrid = () => {
    store.apply({ useBroadPhase: true, algorithm: 'bucket-grid' });
    field.input.focus();
  };
  const button = el('button', { class: 'link', onclick: useGrid }, 'Use a grid');
  const field = slider({
    label: 'Cell size',
    min: 1,
    max: 1000,
    log: true,
    format(size) {
      const bodies = size / store.effects.diameter;
      return `${formatNumber(size)} (${bodies < 1 || bodies >= 10 ? formatNumber(bodies) : bodies.toFixed(1)} × body)`;
    },
    onChange: (cellSize) => store.apply({ cellSize }),
  });
  field.help.append(reason, ' ', button);

  function explain() {
    if (store.isActive('cellSize')) return CELL_HELP;
    if (!store.settings.useBroadPhase) return 'There are no cells while the broad phase is off.';
    const chosen = report?.counters?.cellSize?.filter(Number.isFinite);
    if (!chosen?.length) return 'This algorithm has no cell size.';
    return `It sizes itself, and chose ${chosen.map(formatNumber).join(' × ')}.`;
  }

  function update() {
    const [minX, minY, maxX, maxY] = report?.bounds ?? [0, 0, 1000, 1000];
    const { diameter, cellSize } = store.effects;
    field.setRange(
      SMALLEST_CELL * diameter,
      Math.ceil(Math.max(maxX - minX, maxY - minY, 4 * diameter)),
    );
    field.set(Number(store.settings.cellSize ?? cellSize));
    field.input.disabled = !store.isActive('cellSize');
    button.hidden = !field.input.disabled;
    setText(reason, explain());
  }

  store.watch(update);
  return {
    element: field.element,
    /** @param {Report} newest */
    show(newest) {
      report = newest;
      update();
    },
  };
}

/**
 * The side panel.
 * @param {Store} store
 * @param {import('./more-options.js').Machine} machine
 */
export function createControls(store, machine) {
  const cell = cellSlider(store);
  /** @type {ReturnType<typeof import('./more-options.js').createMoreOptions> | undefined} */
  let more;
  const inexact = el('span', { class: 'badge bad' }, 'inexact');
  store.watch(() => (inexact.hidden = store.effects.exact));
  const details = el('details', { class: 'more' }, el('summary', {}, 'More options', inexact));
  details.addEventListener('toggle', async () => {
    try {
      const { createMoreOptions } = await import('./more-options.js');
      more ??= createMoreOptions(store, machine);
      details.append(more.element);
    } catch (error) {
      notify('load', `More options could not be loaded: ${messageOf(error)}`, { error: true });
    }
  });

  const element = el(
    'section',
    { class: 'controls card', 'aria-label': 'Controls' },
    el('div', { class: 'group' }, settingField(store, 'scene').element, bodiesSlider(store)),
    el(
      'div',
      { class: 'group' },
      settingField(store, 'useBroadPhase').element,
      settingField(store, 'algorithm').element,
      cell.element,
    ),
    details,
  );
  return {
    element,
    /** @param {import('./worker.js').Frame} frame */
    show(frame) {
      cell.show(frame.report);
      if (details.open) more?.show(frame);
    },
  };
}
