import { el, setText } from '../ui/dom.js';
import { formatCount } from '../ui/format.js';

/**
 * An `<output>` that holds a figure for people and its raw value for programs.
 * @param {string} name
 * @param {(value: number) => string} [format]
 */
export function counter(name, format = formatCount) {
  const element = el('output', { 'data-counter': name, 'aria-live': 'off' }, '–');
  return {
    element,
    /** @param {number | undefined} value Nothing while it is not known. */
    set(value) {
      if (value === undefined) delete element.dataset.value;
      else element.dataset.value = String(value);
      setText(element, value === undefined ? '–' : format(value));
    },
  };
}
