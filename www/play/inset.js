import { createSurface } from '../stage/surface.js';
import { el, setText } from '../ui/dom.js';
import { formatNumber } from '../ui/format.js';

/** The magnified corner that shows an overlay too fine to read. */
export function createInset() {
  const [screen, label] = [el('div'), el('figcaption', { class: 'floating' })];
  const element = el('figure', { class: 'inset', hidden: true }, screen, label);
  /** @type {import('nearmiss/lab').Box | null} */
  let region = null;
  let [side, rewind] = [0, 0];
  const surface = createSurface(screen, 'pixels', (width) => {
    side = width;
    paint();
  });

  function paint() {
    if (!region) return;
    const [minX, minY, maxX, maxY] = region;
    surface.paint({ x: (minX + maxX) / 2, y: (minY + maxY) / 2 }, side / (maxX - minX), rewind);
  }

  return {
    element,
    /**
     * @param {import('./worker.js').Frame | undefined} frame A new one, or nothing to paint the last again.
     * @param {number} ticksBack
     * @param {number} stageScale CSS pixels in one world unit on the main canvas.
     */
    draw(frame, ticksBack, stageScale) {
      if (!frame && ticksBack === rewind) return;
      rewind = ticksBack;
      if (frame) {
        region = frame.report.inset;
        if (element.hidden !== !region) element.hidden = !region;
        if (frame.inset) surface.load(frame.inset);
        if (region)
          setText(
            label,
            `${formatNumber(Number((side / (region[2] - region[0]) / stageScale).toPrecision(2)))}×`,
          );
      }
      paint();
    },
  };
}
