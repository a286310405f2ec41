// The `nearmiss` entry. It holds the wasm as text, in a static import: bundlers differ on files that
// a package fetches, and some refuse a dynamic import when they write a single file.

import embedded from '../dist/core/embedded.js';
import { loadCore } from './runtime/core.js';
import { init as initFrom } from './slim.js';

export * from './slim.js';

const FIX =
  'it needs WebAssembly with SIMD, and \'wasm-unsafe-eval\' in a Content-Security-Policy. Where the host compiles no wasm at run time, import "nearmiss/nearmiss.wasm" and give it to init';

function unpack() {
  const text = atob(embedded);
  const gzipped = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) gzipped[i] = text.charCodeAt(i);
  const wasm = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream('gzip'));
  return new Response(wasm).arrayBuffer();
}

/**
 * Loads the wasm. Await it once before anything else; further calls do nothing.
 * @param {string | URL | Response | BufferSource | WebAssembly.Module} [source] the wasm, if you host it
 *   yourself. `nearmiss/slim` then spares your users the built-in copy.
 * @returns {Promise<void>}
 */
export function init(source) {
  return source == null ? loadCore(unpack, FIX) : initFrom(source);
}
