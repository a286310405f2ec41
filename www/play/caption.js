// Names the dominant cost, from the counters alone.

import { formatCount, formatNumber } from '../ui/format.js';

/** @typedef {{ tone: 'good' | 'warn' | 'bad', verdict: string, reason: string }} Caption */

/** Below about this many bodies, any structure costs more than it saves. */
const FEW_BODIES = 60;
/** A body in a fitting grid is in one to four cells. */
const MANY_ENTRIES = 4;
/** Checks for each body, beyond those that any broad phase must make, at which the waste is worth naming. */
const MANY_WASTED_CHECKS = 8;
/** Discs that merely touch have six neighbours; padded boxes, a few more. */
const CROWD = 16;

/** @param {number} value */
const about = (value) =>
  formatNumber(value >= 10 ? Math.round(value) : Number(value.toPrecision(2)));

/** @type {(value: number, noun: string) => string} */
const counted = (value, noun) => `${about(value)} ${noun}${about(value) === '1' ? '' : 's'}`;

/** @type {(tone: Caption['tone'], verdict: string, reason: string) => Caption} */
const say = (tone, verdict, reason) => ({ tone, verdict, reason });

/**
 * @param {import('./worker.js').Frame} frame
 * @param {import('nearmiss/lab').Effects} effects of the frame's settings
 * @returns {Caption}
 */
export function caption({ report, settings, busyMs }, effects) {
  const { counters, bodies } = report;
  const brute = !settings.useBroadPhase || settings.algorithm === 'brute';
  if (busyMs > 1000 || (!counters && busyMs > 0)) {
    const age = `this tick has run for ${(busyMs / 1000).toFixed(0)} s`;
    if (!brute) return say('bad', 'Still finding pairs', `${age}. Any change abandons it.`);
    return say(
      'bad',
      `Checking all ${formatCount((bodies * (bodies - 1)) / 2)} pairs`,
      `${age}. A broad phase takes over at once.`,
    );
  }
  if (!counters) return say('warn', 'Nothing counted', 'no tick has finished with these settings.');
  if (bodies < 2) return say('good', 'No pairs yet', 'that takes two bodies.');

  const checks = (2 * counters.checked) / bodies;
  const overlaps = (2 * counters.overlapping) / bodies;
  const [entries, visits] = [counters.entries / bodies, counters.visits / bodies];
  const checked = `each body is checked against ${counted(checks, 'other')}`;
  const wasteful = checks > MANY_WASTED_CHECKS + 6 * overlaps;

  if (brute || counters.cells === 0) {
    const all =
      counters.checked === counters.possible
        ? `each body is checked against all ${formatCount(bodies - 1)} others`
        : checked;
    if (bodies < FEW_BODIES)
      return say('good', 'Every pair is checked', 'with so few bodies, nothing is cheaper.');
    return say('bad', 'Every pair is checked', `${all}.`);
  }
  if (effects.active.includes('cellSize')) {
    if (counters.oversized > bodies / 20) {
      return say(
        'bad',
        'Cells too small',
        `${formatCount(counters.oversized)} bodies don't fit, and take a slower path to stay exact: ${about(visits)} visits a body.`,
      );
    }
    if (entries > MANY_ENTRIES)
      return say('bad', 'Cells too small', `each body is in ${about(entries)} cells.`);
    const roomy = effects.cellSize > 4 * effects.diameter;
    if (roomy && (wasteful || counters.checked > counters.possible / 5))
      return say('bad', 'Cells too large', `${checked}.`);
    if (wasteful && settings.extent === 'wrapping' && effects.active.includes('extent')) {
      return say('warn', 'The table is too small', `distant cells share a slot, so ${checked}.`);
    }
  }
  if (overlaps > CROWD)
    return say(
      'warn',
      'A real crowd',
      `each box overlaps ${about(overlaps)} others, which no broad phase can skip.`,
    );
  const oneStrip = settings.algorithm === 'auto' && counters.cells === 1;
  if (wasteful && !oneStrip)
    return say('warn', 'Checks dominate', `${checked}, and overlaps ${about(overlaps)}.`);
  if (!effects.exact)
    return say('warn', 'A cheat is on', 'pairs may be lost or repeated. Verify counts them.');
  if (oneStrip)
    return say('good', 'One strip is enough', `${checked}, which costs less than cutting.`);
  if (effects.active.includes('cellSize')) {
    return say(
      'good',
      'Cells fit the bodies well',
      `each is in ${counted(entries, 'cell')}, and is checked against ${counted(checks, 'other')}.`,
    );
  }
  if (visits > checks)
    return say(
      'good',
      'Walking the structure dominates',
      `${about(visits)} visits and ${about(checks)} checks for each body.`,
    );
  return say('good', 'Little is wasted', `${checked}.`);
}
