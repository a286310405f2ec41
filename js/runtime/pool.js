// Loads the threaded build and starts its pool of workers, in a browser's worker or in Node.

import { instantiate, once } from './engine.js';
import { nodeModule } from './node.js';
import { nearmissError } from './errors.js';

/** @typedef {typeof import('../../dist/lab/nearmiss.js')} LabBindings */
/** @typedef {{ threads: number, module: WebAssembly.Module, memory: WebAssembly.Memory, receiver: number }} Job */

/** The most that the `threads` option accepts. */
export const MAX_THREADS = 64;

/** Firefox collects a worker that nothing refers to, even while it holds shared memory. */
const pools = new Set();

export function coreCount() {
  const cores =
    globalThis.navigator?.hardwareConcurrency ?? nodeModule('node:os')?.availableParallelism();
  return Math.min(cores ?? 1, MAX_THREADS);
}

/** Why threads can't run here, or `undefined` if they can. */
function whyNoThreads() {
  if (globalThis.crossOriginIsolated === false || typeof SharedArrayBuffer === 'undefined') {
    return 'the page was served without the COOP and COEP headers that shared memory needs';
  }
  try {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 1, 0);
  } catch {
    return "a page's main thread may not wait for others; use threads from a Web Worker";
  }
}

/**
 * @param {Job} job
 * @param {Set<{ terminate(): unknown }>} workers receives it
 * @returns {Promise<unknown>} settles once the worker is about to serve the pool
 */
function startWorker(job, workers) {
  // Bun and Deno have web workers too, but those would keep the process from ending.
  const isBrowser = typeof Worker !== 'undefined' && typeof location !== 'undefined';
  const node = !isBrowser && nodeModule('node:worker_threads');
  return new Promise((resolve, reject) => {
    if (node) {
      // Named apart, or bundlers would copy the file as an asset.
      const script = './pool-worker.js';
      const worker = new node.Worker(new URL(script, import.meta.url), { execArgv: [] });
      worker.once('error', reject).once('message', () => resolve(worker.unref()));
      worker.postMessage(job);
      workers.add(worker);
    } else {
      const worker = new Worker(new URL('./pool-worker.js', import.meta.url), { type: 'module' });
      worker.onmessage = resolve;
      worker.onerror = (event) => {
        event.preventDefault();
        reject(new Error(event.message ?? 'its script did not load'));
      };
      worker.postMessage(job);
      workers.add(worker);
    }
  });
}

/**
 * Starts the workers of a pool. Any thread may do it for the one that loads the build.
 * @param {Job} job
 * @param {AbortSignal} [signal] ends them
 */
export async function startWorkers(job, signal) {
  /** @type {Set<{ terminate(): unknown }>} */
  const workers = new Set();
  pools.add(workers);
  function end() {
    for (const worker of workers) worker.terminate();
    pools.delete(workers);
  }
  signal?.addEventListener('abort', end);
  try {
    await Promise.all(Array.from({ length: job.threads }, () => startWorker(job, workers)));
  } catch (error) {
    end();
    throw error;
  }
}

/**
 * @param {number} threads
 * @param {(job: Job) => Promise<void>} [start] in place of `startWorkers`
 */
async function load(threads, start = startWorkers) {
  const reason = whyNoThreads();
  if (reason) throw nearmissError(reason, 'load-failed');
  // Typed loosely, since where this build could not be made a stand-in has its place.
  const glue = /** @type {any} */ (await import('../../dist/threads/nearmiss.js'));
  const loaded = await instantiate(
    /** @type {LabBindings} */ (glue),
    () => new URL('../../dist/threads/nearmiss_bg.wasm', import.meta.url),
    'threads need the files of the package: keep nearmiss out of the bundle, or call init() in place of initThreads()',
  );

  const { module, memory, builder } = await glue.initThreadPool(threads);
  try {
    await start({ threads, module, memory, receiver: builder.receiver() });
  } catch (cause) {
    const { message } = /** @type {Error} */ (cause);
    throw nearmissError(`a worker could not be started: ${message}`, 'load-failed', cause);
  }
  builder.build();
  return { ...loaded, threads };
}

/** The threaded build, with a pool of `threads`. The first success fixes the pool's size. */
export const loadThreaded = once(load);
