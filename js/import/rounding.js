import { count } from './errors.js';

/** Relatively closer than this, two edges differ only by the `f64` rounding of x + width. */
const SUM_NOISE = 1e-12;

/**
 * A warning if `f32` makes one coordinate of two that differ in the file, within any one frame.
 * @param {import('./table.js').Table} table
 * @param {Uint32Array[]} frames Each frame's rows.
 */
export function roundingWarning({ edges, length, rowNumbers, layout }, frames) {
  if (edges.subarray(0, 4 * length).every((edge) => Math.fround(edge) === edge)) return undefined;
  const noise = ['corners', 'sides', 'point'].includes(layout.shape) ? 0 : SUM_NOISE;
  let merged = 0;
  let example = '';
  for (const rows of frames) {
    const values = new Float64Array(2 * rows.length);
    for (const axis of [0, 1]) {
      rows.forEach((row, i) => {
        values[2 * i] = edges[4 * row + axis];
        values[2 * i + 1] = edges[4 * row + axis + 2];
      });
      values.sort();
      /** @param {number} value */
      const describe = (value) => {
        const row = rows.find((r) => [0, 2].some((side) => edges[4 * r + axis + side] === value));
        return `${noise ? Number(value.toPrecision(15)) : value} (row ${rowNumbers[row ?? 0]})`;
      };
      for (let i = 1; i < values.length; i++) {
        const low = values[i - 1];
        const high = values[i];
        if (high - low > noise * Math.abs(high) && Math.fround(low) === Math.fround(high)) {
          merged++;
          example ||= `${'xy'[axis]} = ${describe(low)} and ${describe(high)}`;
        }
      }
    }
  }
  if (merged === 0) return undefined;
  const places = merged === 1 ? 'once' : `${count(merged)} times`;
  return `Rounding to f32 (about 7 digits) merges distinct coordinates ${places}, such as ${example}. Boxes that only just miss may count as touching; moving the data nearer to 0, 0 keeps more digits.`;
}
