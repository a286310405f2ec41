import { inks } from 'nearmiss/lab';
import { el } from '../ui/dom.js';

/**
 * Samples the style sheet's `--ink-NAME` gradients: one row of RGBA shades for each ink.
 * @returns {ImageData}
 */
export function readPalette() {
  const { names, shades } = inks();
  const canvas = el('canvas', { width: shades, height: names.length });
  const context = /** @type {CanvasRenderingContext2D} */ (
    canvas.getContext('2d', { willReadFrequently: true })
  );
  const style = getComputedStyle(document.documentElement);
  names.forEach((name, row) => {
    const stops = style.getPropertyValue(`--ink-${name}`).trim().split(/\s+/);
    const gradient = context.createLinearGradient(0.5, 0, shades - 0.5, 0);
    stops.forEach((stop, index) => gradient.addColorStop(index / (stops.length - 1 || 1), stop));
    context.fillStyle = gradient;
    context.fillRect(0, row, shades, 1);
  });
  return context.getImageData(0, 0, shades, names.length);
}
