// Errors made on the JS side. They look like those that come out of wasm.

/**
 * @param {string} message
 * @param {import('../types.js').ErrorKind} [kind]
 * @param {unknown} [cause]
 * @returns {import('../types.js').NearmissError}
 */
export function refusal(message, kind = 'invalid-argument', cause = undefined) {
  return Object.assign(new Error(message, cause === undefined ? {} : { cause }), { kind });
}
