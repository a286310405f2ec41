import { el, setText } from '../ui/dom.js';
import { icon } from '../ui/icons.js';

const FRAMES_A_SECOND = 30;

/**
 * Plays a recording's frames in order, and loops.
 * @param {() => Promise<void>} draw Shows the current frame.
 */
export function createPlayer(draw) {
  /** @type {number[]} */
  let numbers = [];
  let playing = false;
  let holds = 0;
  let looping = false;

  const button = el('button', { class: 'button icon', onclick: () => setPlaying(!playing) });
  const scrubber = el('input', {
    type: 'range',
    min: 0,
    value: 0,
    'aria-label': 'Frame',
    oninput: scrub,
  });
  const reading = el('span', { class: 'number muted' });
  const element = el('div', { class: 'player field' }, button, scrubber, reading);

  /** @param {number} frame */
  function goTo(frame) {
    scrubber.valueAsNumber = frame;
    scrubber.style.setProperty('--filled', String(frame / (numbers.length - 1 || 1)));
    scrubber.ariaValueText = `frame ${numbers[frame]}`;
    setText(reading, scrubber.ariaValueText);
    return draw();
  }

  function scrub() {
    setPlaying(false);
    goTo(scrubber.valueAsNumber);
  }

  /** @param {boolean} on */
  function setPlaying(on) {
    playing = on;
    button.ariaLabel = on ? 'Pause the recording' : 'Play the recording';
    button.replaceChildren(icon(on ? 'pause' : 'play'));
    loop();
  }

  /** Waits for each frame to be drawn, so a heavy recording slows down and skips nothing. */
  async function loop() {
    if (looping) return;
    looping = true;
    while (playing && holds === 0) {
      const due = new Promise((resume) => setTimeout(resume, 1000 / FRAMES_A_SECOND));
      await Promise.all([due, goTo((scrubber.valueAsNumber + 1) % numbers.length)]);
    }
    looping = false;
  }

  return {
    element,
    frame: () => scrubber.valueAsNumber,
    /** @param {number[]} frameNumbers */
    load(frameNumbers) {
      numbers = frameNumbers;
      element.hidden = numbers.length < 2;
      scrubber.max = String(Math.max(0, numbers.length - 1));
      goTo(0);
      setPlaying(!element.hidden && !matchMedia('(prefers-reduced-motion: reduce)').matches);
    },
    /** Stops it until the returned function is called. */
    hold() {
      holds++;
      return () => {
        holds--;
        loop();
      };
    },
  };
}
