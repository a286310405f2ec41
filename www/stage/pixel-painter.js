import { Rasterizer } from 'nearmiss/lab';
import { el } from '../ui/dom.js';

/**
 * Puts pictures on a canvas of its own.
 * @typedef {object} Painter
 * @property {HTMLCanvasElement} canvas
 * @property {(width: number, height: number, palette: ImageData) => void} prepare Sizes are device pixels.
 * @property {(words: Uint32Array) => void} load Keeps a copy of the picture.
 * @property {(lens: import('nearmiss/lab').Lens) => void} paint
 * @property {() => void} dispose
 */

/**
 * Paints with the wasm rasteriser and one `putImageData`.
 * @returns {Painter}
 */
export function createPixelPainter() {
  const canvas = el('canvas', { 'data-renderer': 'pixels' });
  const context = /** @type {CanvasRenderingContext2D} */ (
    canvas.getContext('2d', { alpha: false })
  );
  const rasterizer = new Rasterizer();
  return {
    canvas,
    prepare(width, height, palette) {
      Object.assign(canvas, { width, height });
      rasterizer.prepare(width, height, new Uint32Array(palette.data.buffer));
    },
    load: (words) => rasterizer.load(words),
    paint: (lens) =>
      context.putImageData(new ImageData(rasterizer.paint(lens), canvas.width), 0, 0),
    dispose: () => rasterizer.free(),
  };
}
