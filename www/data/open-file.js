/** @typedef {import('./file-worker.js').Calls} Calls */

/**
 * A file that its own worker holds.
 * @typedef {Awaited<ReturnType<typeof openFile>>} OpenFile
 */

/** The file's numbers can be read in two ways, and the user must say which. */
export class AmbiguousNumbers extends Error {}

/**
 * Reads a file in a new worker, so that a bad or cancelled one leaves the last file as it was.
 * @param {File} file
 * @param {import('nearmiss/lab-files').Mark | undefined} decimal
 * @param {AbortSignal} signal Gives up the reading.
 */
export async function openFile(file, decimal, signal) {
  const worker = new Worker(new URL('./file-worker.js', import.meta.url), { type: 'module' });
  /** @type {Map<number, { resolve: (result: any) => void, reject: (error: Error) => void, onProgress?: (share: number) => void }>} */
  const pending = new Map();
  let calls = 0;

  /**
   * @template {keyof Calls} Name
   * @param {Name} name
   * @param {Parameters<Calls[Name]>[0]} request
   * @param {(share: number) => void} [onProgress]
   * @returns {Promise<Awaited<ReturnType<Calls[Name]>>>}
   */
  const call = (name, request, onProgress) =>
    new Promise((resolve, reject) => {
      pending.set(++calls, { resolve, reject, onProgress });
      worker.postMessage({ id: calls, name, request });
    });

  /** @param {Error} reason */
  function close(reason = new DOMException('The file was closed.', 'AbortError')) {
    worker.terminate();
    for (const { reject } of pending.values()) reject(reason);
    pending.clear();
  }

  worker.onerror = () =>
    close(new Error('The reader could not be loaded, or stopped. Open the file again.'));
  worker.onmessage = ({ data: { id, result, progress, error, needsDecimal } }) => {
    const caller = pending.get(id);
    if (progress !== undefined) return caller?.onProgress?.(progress);
    pending.delete(id);
    if (error === undefined) caller?.resolve(result);
    else caller?.reject(needsDecimal ? new AmbiguousNumbers(error) : new Error(error));
  };

  signal.onabort = () => close();
  try {
    return {
      name: file.name,
      ...(await call('open', { file, decimal })),
      call,
      close: () => close(),
    };
  } catch (error) {
    close();
    throw error;
  } finally {
    signal.onabort = null;
  }
}

/** @param {unknown} error */
export const wasClosed = (error) => error instanceof DOMException && error.name === 'AbortError';
