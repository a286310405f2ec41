/** Settles when the measurements asked for so far have ended. Two at once would slow each other. */
let queue = Promise.resolve();

/**
 * Measures in a worker, after any earlier measurement.
 * @template Report
 * @param {{ task: import('./types.js').Task, source: import('./types.js').Source }} request
 * @param {object} options
 * @param {AbortSignal} options.signal
 * @param {() => () => void} options.quiet Stops whatever else is running, until the function that it returns is called.
 * @param {(progress: number, report?: Report) => void} options.onProgress
 * @returns {Promise<Report>}
 */
export function measure(request, { signal, quiet, onProgress }) {
  return new Promise((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason));
    queue = queue.then(async () => {
      if (signal.aborted) return;
      const resume = quiet();
      onProgress(0);
      await inWorker(request, signal, onProgress).then(resolve, reject);
      resume();
    });
  });
}

/**
 * @template Report
 * @param {object} request
 * @param {AbortSignal} signal
 * @param {(progress: number, report?: Report) => void} onProgress
 * @returns {Promise<Report>}
 */
async function inWorker(request, signal, onProgress) {
  const worker = new Worker(new URL('./measure-worker.js', import.meta.url), { type: 'module' });
  try {
    return await new Promise((resolve, reject) => {
      signal.addEventListener('abort', () => reject(signal.reason));
      worker.onerror = () => reject(new Error('the worker could not be loaded, or stopped'));
      worker.onmessage = ({ data: { error, progress, report } }) => {
        if (error !== undefined) reject(new Error(error));
        else if (progress === 1) resolve(report);
        else if (!signal.aborted) onProgress(progress, report);
      };
      worker.postMessage(request);
    });
  } finally {
    worker.terminate();
  }
}
