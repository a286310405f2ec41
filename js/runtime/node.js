// In a file of its own, so that the package's public types never refer to Node's.

/**
 * One of Node's modules, or `undefined` elsewhere. Unlike an import, bundlers leave this alone.
 * @type {NodeJS.Process['getBuiltinModule']}
 */
export const nodeModule = (/** @type {string} */ name) =>
  /** @type {any} */ (globalThis.process?.getBuiltinModule?.(name));
