/**
 * Why a call was refused.
 * @typedef {'invalid-argument' | 'unknown-handle' | 'limit-exceeded' | 'out-of-memory' | 'freed' | 'not-initialized' | 'load-failed'} ErrorKind
 */

/**
 * What a refused call throws. The message names the value and the fix.
 * @typedef {Error & { kind: ErrorKind }} NearmissError
 */

export {};
