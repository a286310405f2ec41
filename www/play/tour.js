import { el, setText } from '../ui/dom.js';

/** @type {{ title: string, text: string, settings: import('nearmiss/lab').Settings }[]} */
const STEPS = [
  {
    title: 'Six bodies, 15 pairs',
    text: 'To find what touches, the plain way is to check every body against every other. Click a body: five lines, five checks. Six bodies make 15 pairs, and that is no trouble.',
    settings: { bodies: 6, useBroadPhase: false, speed: 0.3 },
  },
  {
    title: 'The N² wall',
    text: 'A thousand times the bodies is a million times the pairs. Watch Load, and compare Pairs checked with Contacts: nearly all that work finds nothing.',
    settings: { bodies: 6000, useBroadPhase: false },
  },
  {
    title: 'A grid',
    text: 'The same bodies, each filed under the cells that it touches. Only bodies that share a cell are checked. Overlapping and Contacts stay as they were: only the cost has changed.',
    settings: { bodies: 6000 },
  },
  {
    title: 'Cells too small',
    text: 'Hardly a check is wasted now, yet the broad phase takes longer. Watch Entries: every body has to be filed in dozens of cells.',
    settings: { bodies: 6000, cellSize: 1 },
  },
  {
    title: 'Cells too large',
    text: 'Filing is cheap, but each cell is a small N² problem of its own, and Pairs checked soars. Drag Cell size and look for the lowest Load between the two mistakes.',
    settings: { bodies: 6000, cellSize: 240 },
  },
  {
    title: 'Clusters and trees',
    text: 'Where crowds are far apart, a quadtree splits only where the bodies are, and needs no cell size. It pays in Visits. Zoom into a cluster, then open Compare to see which method wins here.',
    settings: { scene: 'clusters', bodies: 3000, algorithm: 'quadtree' },
  },
];

/**
 * A strip that sets the controls step by step. They all stay usable meanwhile.
 * @param {(settings: import('nearmiss/lab').Settings) => void} stage Shows these settings, and defaults for the rest.
 * @param {() => void} close
 */
export function createTour(stage, close) {
  let current = 0;
  const [place, title, text] = [el('span', { class: 'badge' }), el('h2'), el('p')];
  const back = el('button', { class: 'button', onclick: () => go(current - 1) }, 'Back');
  const next = el('button', {
    class: 'button primary',
    onclick: () => (current + 1 < STEPS.length ? go(current + 1) : close()),
  });

  /** @param {number} index */
  function go(index) {
    current = index;
    setText(place, `${index + 1} of ${STEPS.length}`);
    setText(title, STEPS[index].title);
    setText(text, STEPS[index].text);
    setText(next, index + 1 < STEPS.length ? 'Next' : 'Finish');
    back.disabled = index === 0;
    if (index === 0) next.focus({ preventScroll: true });
    stage(STEPS[index].settings);
  }

  const element = el(
    'section',
    {
      class: 'tour strip',
      'aria-label': 'Guided tour',
      onkeydown: (event) => event.key === 'Escape' && close(),
    },
    el('div', { 'aria-live': 'polite' }, el('div', { class: 'row' }, title, place), text),
    el('div', { class: 'row' }, back, next),
  );
  return { element, start: () => go(0) };
}
