import { el, setText } from '../ui/dom.js';
import { formatMs, formatNumber } from '../ui/format.js';
import { counter } from './counter.js';

/** The parts of a tick, bottom first. Each has a colour `--part-NAME`. */
const PARTS = ['build', 'pairs', 'solve'];
const HISTORY = 60;

/** @param {number} share */
const percent = (share) =>
  `${share < 0.1 ? (share * 100).toFixed(1) : formatNumber(Math.round(share * 100))} %`;

/** The load bar and the recent history of tick time, both split into build, pairs and solve. */
export function createLoadChart() {
  const load = counter('load', percent);
  const pace = el('span', { class: 'pace' });
  const scale = el('span', { class: 'scale number' });
  const parts = PARTS.map((name) => ({
    name,
    time: counter(`${name}Ms`, formatMs),
    bar: el('i', { style: `background: var(--part-${name})` }),
  }));
  const canvas = el('canvas', {
    role: 'img',
    'aria-label': 'Recent tick times, split into build, pairs and solve',
  });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  /** @type {number[][]} */
  const history = [];
  new ResizeObserver(([{ contentRect }]) => {
    canvas.width = Math.round(contentRect.width * devicePixelRatio);
    canvas.height = Math.round(contentRect.height * devicePixelRatio);
    drawHistory();
  }).observe(canvas);

  function drawHistory() {
    const { width, height } = canvas;
    const totals = history.map(([build, pairs, solve]) => build + pairs + solve);
    // One slow tick, as the first is, may leave the chart rather than flatten it.
    const [, second = 0] = totals.toSorted((a, b) => b - a);
    const tallest = Math.max(0.01, second, totals.at(-1) ?? 0);
    const decade = 10 ** Math.floor(Math.log10(tallest));
    const top = decade * ([1, 2, 5].find((step) => step * decade >= tallest) ?? 10);
    setText(scale, `${formatNumber(top)} ms`);
    const style = getComputedStyle(canvas);
    const colors = PARTS.map((name) => style.getPropertyValue(`--part-${name}`));
    const edge = (/** @type {number} */ index) =>
      Math.round((width * (HISTORY - history.length + index)) / HISTORY);
    context.clearRect(0, 0, width, height);
    history.forEach((times, index) => {
      let y = height;
      times.forEach((ms, part) => {
        y -= (height * ms) / top;
        context.fillStyle = colors[part];
        context.fillRect(edge(index), y, edge(index + 1) - edge(index) - 1, (height * ms) / top);
      });
    });
  }

  const legend = parts.map(({ name, time }) =>
    el('span', { class: 'key', style: `--key: var(--part-${name})` }, `${name} `, time.element),
  );
  const element = el(
    'div',
    { class: 'load' },
    el(
      'p',
      { class: 'load-title', title: "The time of one tick, as a share of the tick's length" },
      el('span', { class: 'muted' }, 'Load'),
      load.element,
      pace,
    ),
    el('div', { class: 'load-bar' }, ...parts.map(({ bar }) => bar)),
    el('div', { class: 'load-history' }, canvas, scale),
    el('p', { class: 'load-legend' }, ...legend),
  );

  return {
    element,
    /**
     * @param {Record<string, number> | null} counters
     * @param {boolean} running
     */
    show(counters, running) {
      const times = counters && [
        counters.buildMs,
        counters.pairsMs,
        Math.max(0, counters.tickMs - counters.broadMs),
      ];
      const share = counters?.load ?? 0;
      load.set(counters?.load);
      element.classList.toggle('over', share > 1);
      setText(
        pace,
        share > 1 && running
          ? `running at ${Number((1 / share).toPrecision(share < 1.1 ? 2 : 1))}× real time`
          : '',
      );
      parts.forEach(({ time, bar }, part) => {
        time.set(times?.[part]);
        bar.style.width = `${counters && times ? (100 * Math.min(1, share) * times[part]) / (counters.tickMs || 1) : 0}%`;
      });
      if (!times || !running) return;
      if (history.push(times) > HISTORY) history.shift();
      drawHistory();
    },
  };
}
