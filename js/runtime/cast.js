// The options and the result of `World.cast`. src/wasm/cast.rs is the other half.

export const CAST_FIELDS = ['radius', 'maxDistance', 'mask', 'ignore'];

/** @type {(words: Uint32Array) => import('../types.js').CastHit | null} */
export function castHit(words) {
  if (words.length === 0) return null;
  const [isCollider, handle] = words;
  const [distance] = new Float64Array(words.buffer, 8, 1);
  const [x, y, normalX, normalY] = new Float32Array(words.buffer, 16);
  return isCollider
    ? { collider: handle, distance, point: [x, y], normal: [normalX, normalY] }
    : { body: handle, distance, point: [x, y], normal: [normalX, normalY] };
}
