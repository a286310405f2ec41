import { download, exportButtons } from '../compare/export.js';
import { el, setText } from '../ui/dom.js';
import { formatCount, messageOf } from '../ui/format.js';
import { wasClosed } from './open-file.js';
import { showIds } from './probe.js';

/** @typedef {import('./open-file.js').OpenFile} OpenFile */

/**
 * A frame's overlapping pairs by the file's own ids, and the export of every frame's.
 * @param {() => OpenFile | undefined} current
 * @param {() => () => void} holdPlayer
 */
export function createPairList(current, holdPlayer) {
  const count = el('output', { class: 'headline', 'data-result': 'pairs', 'aria-live': 'off' });
  const noun = el('span');
  const work = el('p', { class: 'help number' });
  const list = el('ul', { class: 'ids', tabindex: 0, 'aria-label': 'Overlapping pairs' });
  const buttons = exportButtons('pairs', save);
  const progress = el('progress', { 'aria-label': 'Export progress' });
  const cancel = el(
    'button',
    { class: 'button small', onclick: () => current()?.call('cancelExport', undefined) },
    'Cancel',
  );
  const busy = el('div', { class: 'row', hidden: true }, progress, cancel);
  const fault = el('p', { class: 'notice error', role: 'alert', hidden: true });

  /** @param {'csv' | 'json'} format */
  async function save(format) {
    const file = current();
    if (!file) return;
    const resume = holdPlayer();
    fault.hidden = true;
    try {
      // Progress shows only once there is some, so a quick export leaves the focus where it was.
      const content = await file.call('exportPairs', { format }, (share) => {
        [buttons.hidden, busy.hidden, progress.value] = [true, false, share];
      });
      if (content) download(`${file.name.replace(/\.\w+$/, '')}-pairs.${format}`, content);
    } catch (error) {
      fault.hidden = wasClosed(error);
      setText(fault, messageOf(error));
    }
    [buttons.hidden, busy.hidden] = [false, true];
    resume();
  }

  return {
    element: el(
      'div',
      { class: 'pairs' },
      el('div', {}, el('p', {}, count, noun), work),
      list,
      buttons,
      busy,
      fault,
    ),
    /** @param {Awaited<ReturnType<import('./file-worker.js').Calls['draw']>>} drawn */
    show({ stats, pairs, refusal }) {
      count.dataset.value = refusal ? '' : String(stats.overlapping);
      setText(count, refusal ? 'Too many' : formatCount(stats.overlapping));
      setText(noun, stats.overlapping === 1 ? ' overlapping pair' : ' overlapping pairs');
      setText(
        work,
        refusal ||
          `${formatCount(stats.checked)} checked, of ${formatCount(stats.possible)} possible`,
      );
      showIds(
        list,
        pairs.map((ids) => ids.join(' + ')),
        refusal ? 0 : stats.overlapping,
      );
    },
  };
}
