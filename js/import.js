import { readRows } from './import/read.js';

/**
 * @typedef {object} ReadOptions
 * @property {'.' | ','} [decimal] The decimal mark, for a file whose numbers don't settle it (`1,250`).
 * @property {(message: string) => void} [onWarning] Hears what was read but deserves a look, such as
 *   coordinates that `f32` can't tell apart. The default is `console.warn`.
 */

/**
 * Reads a CSV, TSV or JSON file of boxes, circles or points: at most 2,000,000 rows and 400 MB.
 * A file that is wrong or ambiguous throws an `Error` that names the row and the column.
 *
 * @param {Uint8Array | ArrayBuffer | string} bytes The file's content.
 * @param {ReadOptions} [options]
 * @returns {Float32Array} minX, minY, maxX, maxY for each row, in the file's order, for `update()`.
 */
export function readBoxes(bytes, options = {}) {
  if (typeof options !== 'object' || options === null) {
    throw new Error(`The options are ${String(options)}; pass an object such as { decimal: ',' }.`);
  }
  const { decimal, onWarning = console.warn, ...others } = options;
  const [unknown] = Object.keys(others);
  if (unknown !== undefined) {
    throw new Error(`Unknown option "${unknown}"; readBoxes takes decimal and onWarning.`);
  }
  if (decimal !== undefined && decimal !== '.' && decimal !== ',') {
    throw new Error(`decimal is "${String(decimal)}"; use "." or ",".`);
  }
  if (typeof onWarning !== 'function') {
    throw new Error(`onWarning is ${String(onWarning)}; pass a function.`);
  }

  const { boxes, frames, warnings } = readRows(bytes, decimal);
  if (frames.length > 1) {
    warnings.push(
      `The file is a recording of ${frames.length} frames; the result holds the rows of all of them.`,
    );
  }
  for (const message of warnings) onWarning(message);
  return boxes;
}
