// The counters: the funnel from possible pairs to contacts, and what it cost.

import { el, setText } from '../ui/dom.js';
import { formatBytes, formatCount, formatMs, formatNumber } from '../ui/format.js';
import { counter } from './counter.js';
import { createLoadChart } from './load-chart.js';

const FUNNEL = [
  ['possible', 'Possible pairs', 'N(N−1)/2: what checking every pair costs'],
  ['checked', 'Pairs checked', 'Box-against-box comparisons, repeats included'],
  ['overlapping', 'Overlapping', 'Pairs whose boxes overlap: the same for every exact algorithm'],
  ['contacts', 'Contacts', 'Pairs whose circles touch'],
];

/** @type {[name: string, label: string, meaning: string, format?: (value: number) => string][]} */
const FIGURES = [
  ['bodies', 'Bodies', 'Bodies in the world now'],
  ['entries', 'Entries', 'Insertions of a body into a cell'],
  ['visits', 'Visits', 'Cells or nodes looked at'],
  ['cells', 'Cells', 'Occupied cells or leaves'],
  [
    'meanCellLoad',
    'Bodies per cell',
    'The mean, over occupied cells',
    (mean) => (mean < 100 ? mean.toFixed(1) : formatCount(mean)),
  ],
  ['maxCellLoad', 'Fullest cell', 'The most bodies in one cell'],
  ['bytes', 'Memory', 'What the broad phase holds', formatBytes],
  [
    'broadMs',
    'Broad phase',
    'Time to build and to find pairs, averaged over half a second',
    formatMs,
  ],
  ['tickMs', 'Whole tick', 'Time of one tick, averaged over half a second', formatMs],
  ['fps', 'Frames', 'Pictures painted in a second', (fps) => `${formatCount(fps)} fps`],
];

export function createReadout() {
  const saving = el('span', { class: 'saving' });
  const steps = FUNNEL.map(([name, label, title]) => {
    const [count, bar] = [counter(name), el('i')];
    const term = el('dt', {}, label, name === 'checked' && saving);
    const element = el(
      'div',
      { class: name, title },
      term,
      el('dd', {}, count.element, el('span', { class: 'bar' }, bar)),
    );
    return { name, count, bar, element };
  });
  const figures = FIGURES.map(([name, label, title, format]) => {
    const count = counter(name, format);
    return {
      name,
      count,
      element: el('div', { title }, el('dt', {}, label), el('dd', {}, count.element)),
    };
  });
  const load = createLoadChart();

  return {
    funnel: el('dl', { class: 'funnel card' }, ...steps.map(({ element }) => element)),
    costs: el(
      'section',
      { class: 'costs card', 'aria-label': 'Costs' },
      el('dl', { class: 'figures' }, ...figures.map(({ element }) => element)),
      load.element,
    ),
    /**
     * @param {import('nearmiss/lab').Report} report
     * @param {number} fps
     * @param {boolean} running
     */
    show({ counters, bodies }, fps, running) {
      const possible = (bodies * (bodies - 1)) / 2;
      /** @type {Record<string, number | undefined>} */
      const values = { possible, bodies, ...counters, fps, cellSize: undefined };
      for (const { name, count } of [...steps, ...figures]) count.set(values[name]);
      // On a linear scale all but the first bar would be too short to see.
      const full = Math.log1p(values.possible || 1);
      for (const { name, bar } of steps)
        bar.style.scale = `${Math.min(1, Math.log1p(values[name] ?? 0) / full)} 1`;
      const ratio = counters?.checked ? counters.possible / counters.checked : 0;
      setText(saving, ratio >= 1.5 ? `${formatNumber(Number(ratio.toPrecision(2)))}× fewer` : '');
      load.show(counters, running);
    },
  };
}
