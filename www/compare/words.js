// How results read in the page.

import { algorithms, declareSettings } from 'nearmiss/lab';
import { el } from '../ui/dom.js';
import { formatCount, formatNumber } from '../ui/format.js';

/** @typedef {import('./types.js').Entry} Entry */

/** @type {ReturnType<typeof declareSettings> | undefined} */
let declarations;

const twoDigits = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 2 });
const compact = new Intl.NumberFormat('en-US', {
  notation: 'compact',
  maximumSignificantDigits: 3,
});

/** @param {number} value */
export const formatCompact = (value) =>
  value < 1000 ? formatNumber(value) : compact.format(value);

/** @param {number} ratio */
export const formatRatio = (ratio) => `${twoDigits.format(ratio)}×`;

/** @param {number} ms */
export function formatDuration(ms) {
  /** @type {[number, string][]} */
  const units = [
    [1e3, 's'],
    [1, 'ms'],
    [1e-3, 'µs'],
  ];
  const [size, unit] = units.find(([size]) => ms >= 0.9995 * size) ?? [1e-6, 'ns'];
  return `${formatNumber(ms / size)}\u00a0${unit}`;
}

/** @type {(count: number, one: string, many?: string) => string} */
export const counted = (count, one, many = `${one}s`) =>
  `${formatCount(count)} ${count === 1 ? one : many}`;

/** @param {string[]} items */
export const listed = (items) => new Intl.ListFormat('en-GB').format(items);

/** @param {string} name */
export const algorithmLabel = (name) =>
  algorithms().find((info) => info.name === name)?.label ?? name;

/** @param {string} name */
export const optionLabel = (name) =>
  (
    (declarations ??= declareSettings()).find((spec) => spec.name === name)?.label ?? name
  ).toLowerCase();

/**
 * The style sheet's colour for an algorithm: grey for brute force, which comes first.
 * @param {string} name
 */
export function algorithmColor(name) {
  const index = algorithms().findIndex((info) => info.name === name);
  return `--series-${((index + 8) % 9) + 1}`;
}

/** @param {string} color A custom property's name. */
export const swatch = (color) =>
  el('span', { class: 'swatch', style: `background: var(${color})` });

/** @param {Entry} entry */
export function describeOptions({ options }) {
  const described = Object.entries(options).map(([name, value]) => {
    if (value === true) return optionLabel(name);
    return `${optionLabel(name)} ${typeof value === 'number' ? formatNumber(value) : value}`;
  });
  return described.join(', ');
}

/** @param {Entry} entry */
export function describeEntry(entry) {
  const options = describeOptions(entry);
  return algorithmLabel(entry.algorithm) + (options && ` (${options})`);
}

/**
 * Why an entry has no time; empty if it has one or is still to come.
 * @param {Entry} entry
 */
export function describeAbsence(entry) {
  if (entry.status === 'failed') return `Failed: ${entry.message}`;
  if (entry.status !== 'skipped') return '';
  return `Skipped: one pass over the frames took more than ${formatDuration(entry.limitMs)}`;
}

/**
 * What the times are times of.
 * @param {{ recording: import('./types.js').Extent, clockTickMs: number }} report
 * @param {Entry[]} entries
 */
export function describeMethod({ recording: { frames, boxes, statics }, clockTickMs }, entries) {
  const size = counted(boxes, 'box', 'boxes');
  const batch = Math.max(
    ...entries.map((entry) => (entry.status === 'measured' ? entry.framesPerSample : 1)),
  );
  return [
    frames === 1
      ? `A single frame of ${size}: this measured rebuilds only, not motion.`
      : `${counted(frames, 'frame')} of ${size}, played in order.`,
    statics > 0 && `${formatCount(statics)} are static, and were indexed once beforehand.`,
    'Each time is one update and its pairs, on one thread.',
    batch > 1 &&
      `The clock ticks every ${formatDuration(clockTickMs)}, so quick frames were timed up to ${formatCount(batch)} at a time, which smooths their slowest.`,
  ]
    .filter(Boolean)
    .join(' ');
}
