// The bar under the canvas: transport, the caption, and what opens on demand.

import { el, setText } from '../ui/dom.js';
import { messageOf } from '../ui/format.js';
import { icon, iconButton } from '../ui/icons.js';
import { notify } from '../ui/notices.js';

/**
 * A button that shows and hides a strip, whose code is loaded when it is first wanted.
 * @param {string} glyph
 * @param {string} label
 * @param {HTMLElement} strips
 * @param {() => Promise<{ element: HTMLElement, start?: () => void }>} load
 */
function stripButton(glyph, label, strips, load) {
  /** @type {ReturnType<typeof load> | undefined} */
  let loading;
  const onclick = () => setOpen(element.ariaExpanded !== 'true');
  const element = el(
    'button',
    { class: 'button', 'aria-expanded': 'false', onclick },
    icon(glyph),
    el('span', {}, label),
  );

  /** @param {boolean} open */
  async function setOpen(open) {
    if (element.ariaExpanded === String(open)) return;
    element.ariaExpanded = String(open);
    try {
      const strip = await (loading ??= load());
      if (element.ariaExpanded !== 'true') return strip.element.remove();
      strips.append(strip.element);
      strip.start?.();
    } catch (error) {
      [loading, element.ariaExpanded] = [undefined, 'false'];
      notify('load', `${label} could not be loaded: ${messageOf(error)}`, { error: true });
    }
  }
  return { element, setOpen };
}

/** @param {() => string} link */
function copyButton(link) {
  const copied = el('span', { class: 'copied floating', role: 'status' });
  const button = iconButton('link', 'Copy link', async () => {
    try {
      await navigator.clipboard.writeText(link());
      setText(copied, 'Link copied');
      setTimeout(() => setText(copied, ''), 2000);
    } catch {
      notify('link', `The browser would not copy it, so here is the link:\n${link()}`);
    }
  });
  return el('span', { class: 'copy' }, button, copied);
}

/**
 * @param {import('./store.js').Store} store
 * @param {object} actions
 * @param {() => void} actions.step
 * @param {() => void} actions.reset
 * @param {() => string} actions.link
 * @param {(settings: import('nearmiss/lab').Settings) => void} actions.stage
 */
export function createBar(store, { step, reset, link, stage }) {
  const strips = el('div', { class: 'strips' });
  const pause = iconButton('pause', 'Pause', () => store.apply({ paused: !store.settings.paused }));
  const tools = stripButton('inspect', 'Tools', strips, async () => ({
    element: (await import('./toolbar.js')).createToolbar(store),
  }));
  const tour = stripButton('tour', 'Tour', strips, async () =>
    (await import('./tour.js')).createTour(stage, () => {
      tour.setOpen(false);
      tour.element.focus();
    }),
  );
  if (store.settings.tool !== store.defaults.tool) tools.setOpen(true);
  store.watch(() => {
    const label = store.settings.paused ? 'Resume' : 'Pause';
    pause.ariaLabel = pause.title = label;
    pause.replaceChildren(icon(store.settings.paused ? 'play' : 'pause'));
  });

  const [verdict, reason] = [el('strong'), el('span')];
  const caption = el('p', { class: 'caption', 'data-caption': true }, verdict, ' ', reason);
  const element = el(
    'div',
    { class: 'bar' },
    el(
      'div',
      { class: 'row' },
      pause,
      iconButton('step', 'Single step', step),
      iconButton('reset', 'Reset', reset),
    ),
    caption,
    el('div', { class: 'row' }, tools.element, tour.element, copyButton(link)),
  );
  return {
    element,
    strips,
    /** @param {import('./caption.js').Caption} said */
    show(said) {
      caption.dataset.tone = said.tone;
      setText(verdict, `${said.verdict}:`);
      setText(reason, said.reason);
    },
  };
}
