// The races against flatbush, box-intersect, rbush and a hand-written grid.

import { algorithms } from '../../js/index.js';
import { ratio } from '../lib/ratio.js';
import { figure, startTable, times, whole } from '../lib/table.js';
import { quantile } from '../lib/timing.js';
import { handWritten, ours, PEER_NAMES, PEERS, searchersOf } from './contenders.js';
import { fastest, qualify, race } from './race.js';
import { boxesOf, driftingBoxes, HOSTILE, USUAL } from './workloads.js';

/** Small inputs get more rounds. @param {number} count */
const roundsFor = (count) => Math.max(15, Math.round(400_000 / count));

/** The usual workloads that a grid of one cell size suits. */
const EVEN = ['uniform', 'thin'];

/** Those that are worth a race at 100,000 boxes, and not `auto` in disguise. */
const rivals = () =>
  algorithms()
    .map(({ name }) => name)
    .filter((name) => !['auto', 'brute', 'hybrid'].includes(name));

/** Returns the results at 100,000 boxes, by workload. */
export function usual() {
  const columns = ['workload', 'boxes', 'auto', ...PEER_NAMES, 'lead', 'grid', 'lead on it'];
  const printRow = startTable('Update and pairs, ms', columns);
  /** @type {Map<string, import('./race.js').Result[]>} */
  const largest = new Map();
  for (const count of [100_000, 10_000, 1000]) {
    for (const workload of USUAL) {
      const inputOf = (/** @type {number} */ round) => boxesOf(workload, count, round);
      const grids = EVEN.includes(workload) ? [handWritten()] : [];
      const results = race([ours('auto'), ...PEERS, ...grids], roundsFor(count), inputOf);
      const [auto, ...peers] = results;
      const [grid] = peers.splice(PEERS.length);
      printRow(
        workload,
        whole(count),
        ...[auto, ...peers].map(({ ms }) => figure(ms)),
        ratio(fastest(peers).times, auto.times),
        ...(grid ? [figure(grid.ms), ratio(grid.times, auto.times)] : ['', '']),
      );
      if (!largest.has(workload)) largest.set(workload, results);
    }
  }
  return largest;
}

export function loop() {
  const columns = ['', 'median', '99th percentile', '99th ÷ median', 'median ÷ auto'];
  const printRow = startTable('A game loop: 20,000 moving boxes, 400 frames, ms', columns);
  const results = race([ours('auto'), ...PEERS, handWritten()], 400, driftingBoxes(20_000));
  for (const { name, ms, times: frames } of results) {
    const worst = quantile(frames, 0.99);
    printRow(name, figure(ms), figure(worst), times(worst / ms), ratio(frames, results[0].times));
  }
}

/** @param {string[]} chosen workloads; all hostile ones if there are none */
export function hostile(chosen) {
  const counts = [10_000, 100_000];
  for (const count of counts) {
    const columns = ['workload', 'auto', 'fastest peer', 'lead', 'our best other', 'auto ÷ it'];
    const printRow = startTable(`Hostile input: ${whole(count)} boxes, ms`, columns);
    for (const workload of chosen.length ? chosen : HOSTILE) {
      const inputOf = (/** @type {number} */ round) => boxesOf(workload, count, round);
      const trials = counts.filter((it) => it <= count).map((it) => boxesOf(workload, it, 0));
      const finalists = [PEERS, rivals().map(ours)].map((all) => qualify(all, trials));
      const [auto, peer, own] = race(
        [ours('auto'), ...finalists],
        count > 10_000 ? 7 : 25,
        inputOf,
      );
      const [peerCell, ownCell] = [peer, own].map(({ name, ms }) => `${name} ${figure(ms)}`);
      const [lead, lag] = [ratio(peer.times, auto.times), ratio(auto.times, own.times)];
      printRow(workload, figure(auto.ms), peerCell, lead, ownCell, lag);
    }
  }
}

export function family() {
  const printRow = startTable('Each algorithm: 100,000 uniform boxes', ['', 'ms', 'lead']);
  const contenders = [...PEERS, ...[...rivals(), 'hybrid', 'auto'].map(ours)];
  const results = race(contenders, 15, (round) => boxesOf('uniform', 100_000, round));
  const peer = fastest(results.splice(0, PEERS.length));
  for (const it of [peer, ...results])
    printRow(it.name, figure(it.ms), ratio(peer.times, it.times));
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
  for (const it of results) printRow(it.name, figure(it.ms), ratio(it.times, results[0].times));
}
