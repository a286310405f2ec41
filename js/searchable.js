/// <reference lib="esnext.disposable" preserve="true" />

import { mismatch, number, whole } from './runtime/arguments.js';
import { BOXES } from './runtime/exchange.js';

/** @import { Batch, Numbers, QueryKind } from './types.js' */

/** @type {Record<QueryKind, string[]>} in the order of the kinds in src/wasm/queries.rs */
const QUERY_PARTS = {
  rectangle: BOXES.parts,
  circle: ['x', 'y', 'radius'],
  point: ['x', 'y'],
  nearest: ['x', 'y', 'k'],
  ray: ['x', 'y', 'directionX', 'directionY', 'maxDistance'],
};
const QUERY_KINDS = Object.keys(QUERY_PARTS);

/**
 * What `BroadPhase`, `BoxIndex` and `World` share: the spatial queries, and their end of life.
 * A `BroadPhase` answers with the indices of boxes, and the other two with handles.
 * @template Hit what a ray reports
 */
export class Searchable {
  #owned;

  /**
   * @param {import('./runtime/owned.js').Owned<import('./runtime/engine.js').RawSearchable>} owned
   * @protected
   */
  constructor(owned) {
    this.#owned = owned;
  }

  /**
   * How many boxes or bodies it holds.
   * @returns {number}
   */
  get count() {
    return this.#owned.raw.count();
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
    const { raw, exchange } = this.#owned;
    return exchange.words(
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
    const { raw, exchange } = this.#owned;
    return exchange.words(
      raw.queryCircle(number('x', x), number('y', y), number('radius', radius)),
    );
  }

  /**
   * Everything that holds a point.
   * @param {number} x
   * @param {number} y
   * @returns {Uint32Array<ArrayBuffer>}
   */
  queryPoint(x, y) {
    const { raw, exchange } = this.#owned;
    return exchange.words(raw.queryPoint(number('x', x), number('y', y)));
  }

  /**
   * The `k` things whose edges are nearest to a point, nearest first. Ties go to the lower number.
   * @param {number} x
   * @param {number} y
   * @param {number} [k] 1 if left out; `Infinity` lists everything
   * @returns {Uint32Array<ArrayBuffer>}
   */
  nearest(x, y, k = 1) {
    const { raw, exchange } = this.#owned;
    return exchange.words(raw.nearest(number('x', x), number('y', y), number('k', k)));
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
    return this.#owned.raw.raycast(
      number('x', x),
      number('y', y),
      number('directionX', directionX),
      number('directionY', directionY),
      number('maxDistance', maxDistance),
    );
  }

  /**
   * Many queries of one kind, in one call into wasm.
   * @param {QueryKind} kind
   * @param {Numbers} queries for each, the arguments of the single query, with none left out
   * @returns {Batch}
   */
  queryBatch(kind, queries) {
    const { raw, exchange } = this.#owned;
    const kindIndex = QUERY_KINDS.indexOf(kind);
    if (kindIndex < 0) throw mismatch('kind', kind, `one of: ${QUERY_KINDS.join(', ')}`);
    exchange.sendFloats(queries, { name: 'queries', parts: QUERY_PARTS[kind], limit: 'boxes' });
    return raw.queryBatch(kindIndex);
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
    const { raw, exchange } = this.#owned;
    return exchange.words(
      raw.density(
        number('minX', minX),
        number('minY', minY),
        number('maxX', maxX),
        number('maxY', maxY),
        whole('columns', columns),
        whole('rows', rows),
      ),
    );
  }

  /** Gives its memory back now, rather than at some garbage collection. A second call does nothing. */
  free() {
    this.#owned.free();
  }

  /** The same as `free`, for `using`. */
  [Symbol.dispose]() {
    this.free();
  }
}
