// The races against flatbush, box-intersect and rbush.

import { algorithms } from '../../js/index.js';
import { figure, startTable, times, whole } from '../lib/table.js';
import { quantile } from '../lib/timing.js';
import { ours, PEER_NAMES, PEERS, searchersOf } from './contenders.js';
import { fastest, race } from './race.js';
import { boxesOf, driftingBoxes, HOSTILE, USUAL } from './workloads.js';

/** Small inputs get more rounds. @param {number} count */
const roundsFor = (count) => Math.max(15, Math.round(400_000 / count));

/** Those that are worth a race at 100,000 boxes, and not `auto` in disguise. */
const rivals = () =>
  algorithms()
    .map(({ name }) => name)
    .filter((name) => !['auto', 'brute', 'hybrid'].includes(name));

/** Returns the results at 100,000 boxes, by workload. */
export function usual() {
  const columns = ['workload', 'boxes', 'auto', ...PEER_NAMES, 'lead'];
  const printRow = startTable('Update and pairs, ms', columns);
  /** @type {Map<string, import('./race.js').Result[]>} */
  const largest = new Map();
  for (const count of [100_000, 10_000, 1000]) {
    for (const workload of USUAL) {
      const inputOf = (/** @type {number} */ round) => boxesOf(workload, count, round);
      const results = race([ours('auto'), ...PEERS], roundsFor(count), inputOf);
      const lead = fastest(results.slice(1)).ms / results[0].ms;
      printRow(workload, whole(count), ...results.map(({ ms }) => figure(ms)), times(lead));
      if (!largest.has(workload)) largest.set(workload, results);
    }
  }
  return largest;
}

export function loop() {
  const columns = ['', 'median', '99th percentile', '99th ÷ median', 'median ÷ auto'];
  const printRow = startTable('A game loop: 20,000 moving boxes, 600 frames, ms', columns);
  const results = race([ours('auto'), ...PEERS], 600, driftingBoxes(20_000));
  for (const { name, ms, times: frames } of results) {
    const worst = quantile(frames, 0.99);
    printRow(name, figure(ms), figure(worst), times(worst / ms), times(ms / results[0].ms));
  }
}

/** @param {string[]} chosen workloads; all hostile ones if there are none */
export function hostile(chosen) {
  for (const count of [10_000, 100_000]) {
    const columns = ['workload', 'auto', 'fastest peer', 'lead', 'our best other', 'auto ÷ it'];
    const printRow = startTable(`Hostile input: ${whole(count)} boxes, ms`, columns);
    for (const workload of chosen.length ? chosen : HOSTILE) {
      const contenders = [ours('auto'), ...PEERS, ...rivals().map(ours)];
      const inputOf = (/** @type {number} */ round) => boxesOf(workload, count, round);
      const [auto, ...others] = race(contenders, count > 10_000 ? 7 : 25, inputOf);
      const [peer, own] = [others.splice(0, PEERS.length), others].map(fastest);
      const [peerCell, ownCell] = [peer, own].map(({ name, ms }) => `${name} ${figure(ms)}`);
      const [lead, lag] = [peer.ms / auto.ms, auto.ms / own.ms].map(times);
      printRow(workload, figure(auto.ms), peerCell, lead, ownCell, lag);
    }
  }
}

export function family() {
  const printRow = startTable('Each algorithm: 100,000 uniform boxes', ['', 'ms', 'lead']);
  const contenders = [...PEERS, ...[...rivals(), 'hybrid', 'auto'].map(ours)];
  const results = race(contenders, 15, (round) => boxesOf('uniform', 100_000, round));
  const peer = fastest(results.splice(0, PEERS.length));
  for (const { name, ms } of [peer, ...results]) printRow(name, figure(ms), times(peer.ms / ms));
}

export function queries() {
  const title = '10,000 rectangle queries of about ten hits, on 100,000 uniform boxes';
  const printRow = startTable(title, ['', 'ms', '÷ auto']);
  // A unit box meets a square of this side from 40 square units, and there is one box in four.
  const side = Math.sqrt(40) - 1;
  const rectanglesOf = (/** @type {number} */ round) =>
    boxesOf('points', 100_000, round + 2)
      .slice(0, 4 * 10_000)
      .map((edge, index) => edge + (index % 4 < 2 ? -side : side) / 2);
  const results = race(searchersOf(boxesOf('uniform', 100_000, 1)), 50, rectanglesOf);
  for (const { name, ms } of results) printRow(name, figure(ms), times(ms / results[0].ms));
}
