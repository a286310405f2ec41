// The notes on the canvas: what the inspector, a probe, Verify and the scene have counted.

import { el } from '../ui/dom.js';
import { formatCount, formatMs } from '../ui/format.js';
import { readPalette } from '../stage/palette.js';
import { counter } from './counter.js';
import { inks } from 'nearmiss/lab';

/** @typedef {import('nearmiss/lab').Report} Report */

/**
 * A line of text whose `{name}` parts are counters, and whose `[ink]` parts are keys in that colour.
 * @param {string} name
 * @param {string} template
 * @param {(report: Report) => Record<string, number> | null | false} read Nothing hides the line.
 */
function note(name, template, read) {
  /** @type {Map<string, ReturnType<typeof counter>>} */
  const counters = new Map();
  /** @param {string} part */
  const render = (part) => {
    const key = part.slice(1, -1);
    if (part.startsWith('[')) return el('i', { class: 'key', style: `--key: var(--${key})` });
    if (!part.startsWith('{')) return part;
    const figure = counter(`${name}.${key}`, key.endsWith('Ms') ? formatMs : formatCount);
    counters.set(key, figure);
    return figure.element;
  };
  const phrases = template
    .split('|')
    .map((phrase) => el('span', {}, ...phrase.split(/(\{\w+\}|\[[\w-]+\])/).map(render)));
  const element = el(
    'p',
    { class: 'floating', 'data-finding': name, hidden: true },
    ...phrases.flatMap((phrase) => [phrase, ' ']),
  );
  return {
    element,
    /** @param {Report} report */
    show(report) {
      const values = read(report);
      element.hidden = !values;
      for (const [key, figure] of counters) figure.set(values ? values[key] : undefined);
    },
  };
}

function observerTable() {
  const body = el('tbody');
  const head = el(
    'tr',
    {},
    ...['Observer', 'In range', 'Entered', 'Left'].map((title) => el('th', {}, title)),
  );
  const element = el(
    'table',
    { class: 'floating', 'data-finding': 'observers', hidden: true },
    el('thead', {}, head),
    body,
  );
  /** @type {ReturnType<typeof counter>[][]} */
  let rows = [];

  /** @param {Report['observers']} observers */
  function rebuild(observers) {
    const [{ data }, { names, shades }] = [readPalette(), inks()];
    rows = observers.map(() =>
      ['inside', 'entered', 'left'].map((name) => counter(`observer.${name}`)),
    );
    body.replaceChildren(
      ...observers.map(({ shade }, index) => {
        const start = 4 * (names.indexOf('tag') * shades + Math.floor(shade * shades));
        const key = el(
          'th',
          { class: 'key', style: `--key: rgb(${data.slice(start, start + 3).join(' ')})` },
          String(index + 1),
        );
        return el('tr', {}, key, ...rows[index].map((figure) => el('td', {}, figure.element)));
      }),
    );
  }

  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => (rows = []));
  return {
    element,
    /** @param {Report} report */
    show({ observers }) {
      element.hidden = observers.length === 0;
      if (observers.length !== rows.length) rebuild(observers);
      observers.forEach(({ inside, entered, left }, index) =>
        [inside, entered, left].forEach((value, column) => rows[index][column].set(value)),
      );
    },
  };
}

/** @param {import('./store.js').Store} store */
export function createFindings(store) {
  /** @type {(sign: number) => (report: Report) => Record<string, number> | null | false} */
  const trade =
    (sign) =>
    ({ verdict, counters }) => {
      if (!verdict || !counters || store.effects.exact) return null;
      const gapMs = sign * (verdict.exactMs - counters.broadMs);
      return (gapMs > 0 || (gapMs === 0 && sign > 0)) && { gapMs, exactMs: verdict.exactMs };
    };
  const notes = [
    note(
      'inspect',
      '[text]Body {body}|{visits} visits|[checked]{checked} checked|[overlap]{overlapping} overlapping|[contact]{contacts} touching',
      (report) => report.inspection,
    ),
    note(
      'probe',
      '{visits} cells or nodes visited|[checked]{checked} of {bodies} tested|[contact]{found} found',
      ({ probe, bodies }) => probe && { ...probe, bodies },
    ),
    note(
      'range',
      'The query tested {tested} of {bodies} bodies|[checked]{candidates} candidates',
      ({ rangeQuery, bodies }) => rangeQuery && { ...rangeQuery, bodies },
    ),
    note(
      'verify',
      'Verify:|[ink-missed]{missed} missed|{duplicates} repeated|{missedInAll} missed so far',
      (report) => report.verdict,
    ),
    note('saves', 'The cheat saves {gapMs} of an exact {exactMs}', trade(1)),
    note('loses', 'The cheat loses {gapMs} against an exact {exactMs}', trade(-1)),
    note(
      'view',
      '{drawn} drawn|{culled} culled by a query',
      ({ culled, bodies }) => culled > 0 && { culled, drawn: bodies - culled },
    ),
    note(
      'density',
      'The densest square holds {densest}',
      ({ densest }) => densest !== null && { densest },
    ),
    observerTable(),
  ];
  return {
    element: el('div', { class: 'findings' }, ...notes.map(({ element }) => element)),
    /** @param {Report} report */
    show: (report) => notes.forEach((line) => line.show(report)),
  };
}
