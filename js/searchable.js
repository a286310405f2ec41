/// <reference lib="esnext.disposable" preserve="true" />

import { number, oneOf, whole } from './runtime/arguments.js';
import { BOXES } from './runtime/input.js';

/**
 * Where the runtime has no such symbol, compiled `using` looks for the registered one.
 * @type {typeof Symbol.dispose}
 */
const dispose = Symbol.dispose ?? Symbol.for('Symbol.dispose');

/** @import { Batch, Numbers, QueryKind } from './types.js' */

/** @type {Record<QueryKind, string[]>} */
const QUERY_PARTS = {
  rectangle: BOXES.parts,
  circle: ['x', 'y', 'radius'],
  point: ['x', 'y'],
  nearest: ['x', 'y', 'k'],
  ray: ['x', 'y', 'directionX', 'directionY', 'maxDistance'],
};
const QUERY_KINDS = Object.keys(QUERY_PARTS);

/**
 * What `BroadPhase`, `BoxIndex` and `World` share: the spatial queries, and `free`.
 * A `BroadPhase` answers with the indices of boxes, and the other two with handles.
 * @template Hit what a ray reports
 */
export class Searchable {
  #wasm;

  /**
   * @param {import('./runtime/wasm-object.js').WasmObject<import('./runtime/engine.js').RawSearchable>} wasm
   * @protected
   */
  constructor(wasm) {
    this.#wasm = wasm;
  }

  /**
   * How many boxes or bodies it holds.
   * @returns {number}
   */
  get count() {
    return this.#wasm.raw.count();
  }

  /**
   * Everything that overlaps a rectangle.
   * @param {number} minX
   * @param {number} minY
   * @param {number} maxX
   * @param {number} maxY
   * @returns {Uint32Array<ArrayBuffer>}
   */
  query(minX, minY, maxX, maxY) {
    const { raw, output } = this.#wasm;
    return output.words(
      raw.query(
        number('minX', minX),
        number('minY', minY),
        number('maxX', maxX),
        number('maxY', maxY),
      ),
    );
  }

  /**
   * Everything that overlaps a circle.
   * @param {number} x
   * @param {number} y
   * @param {number} radius
   * @returns {Uint32Array<ArrayBuffer>}
   */
  queryCircle(x, y, radius) {
    const { raw, output } = this.#wasm;
    return output.words(raw.query_circle(number('x', x), number('y', y), number('radius', radius)));
  }

  /**
   * Everything that holds a point.
   * @param {number} x
   * @param {number} y
   * @returns {Uint32Array<ArrayBuffer>}
   */
  queryPoint(x, y) {
    const { raw, output } = this.#wasm;
    return output.words(raw.query_point(number('x', x), number('y', y)));
  }

  /**
   * The `k` things whose edges are nearest to a point, nearest first. Ties go to the lower number.
   * @param {number} x
   * @param {number} y
   * @param {number} [k] 1 if left out; `Infinity` lists everything
   * @returns {Uint32Array<ArrayBuffer>}
   */
  nearest(x, y, k = 1) {
    const { raw, output } = this.#wasm;
    return output.words(raw.nearest(number('x', x), number('y', y), number('k', k)));
  }

  /**
   * The first thing that a ray meets, or `null`.
   * @param {number} x
   * @param {number} y
   * @param {number} directionX the direction's length does not matter
   * @param {number} directionY
   * @param {number} [maxDistance]
   * @returns {Hit | null}
   */
  raycast(x, y, directionX, directionY, maxDistance = Infinity) {
    const hit = this.#wasm.raw.raycast(
      number('x', x),
      number('y', y),
      number('directionX', directionX),
      number('directionY', directionY),
      number('maxDistance', maxDistance),
    );
    return /** @type {Hit | undefined} */ (hit) ?? null;
  }

  /**
   * Many queries of one kind, in one call into wasm.
   * @param {QueryKind} kind
   * @param {Numbers} queries for each, the arguments of the single query, with none left out
   * @returns {Batch}
   */
  queryBatch(kind, queries) {
    const { raw, input } = this.#wasm;
    const parts = QUERY_PARTS[oneOf('kind', kind, QUERY_KINDS)];
    return raw.query_batch(kind, input.floats(queries, { name: 'queries', parts, limit: 'boxes' }));
  }

  /**
   * Cuts a rectangle into cells, and counts what overlaps each: row by row, from `minY`.
   * @param {number} minX
   * @param {number} minY
   * @param {number} maxX
   * @param {number} maxY
   * @param {number} columns
   * @param {number} rows
   * @returns {Uint32Array<ArrayBuffer>}
   */
  density(minX, minY, maxX, maxY, columns, rows) {
    return this.#wasm.raw.density(
      number('minX', minX),
      number('minY', minY),
      number('maxX', maxX),
      number('maxY', maxY),
      whole('columns', columns),
      whole('rows', rows),
    );
  }

  /** Gives its memory back now, rather than at some garbage collection. A second call does nothing. */
  free() {
    this.#wasm.free();
  }

  /** The same as `free`, for `using`. */
  [dispose]() {
    this.free();
  }
}
