import { startWorkers } from 'nearmiss/lab';
import { messageOf } from '../ui/format.js';
import { dismiss, notify } from '../ui/notices.js';

/** @typedef {import('./worker.js').Request} Request */
/** @typedef {import('./worker.js').Reply} Reply */
/** @typedef {Exclude<Reply, { type: 'pool' }>} News What is passed on to the rest of the page. */

const PING_MS = 1000;
/** A worker that the browser ends sends no event, so this many unanswered pings count as its death. */
const MISSED_PINGS = 6;

/**
 * The page's end of the worker. It notices the worker's death, and can start another where that one stood.
 * @param {(reply: News) => void} onReply
 * @param {() => void} onInput A request has gone out that a later frame will answer.
 */
export function connectSimulation(onReply, onInput) {
  /** @type {Map<string, Request>} What a new worker must be told. */
  const standing = new Map();
  let [unanswered, hasSpoken, inputs] = [0, false, 0];
  /** Ends the worker and its pool. */
  let life = new AbortController();
  let worker = start();

  function start() {
    [unanswered, hasSpoken, life] = [0, false, new AbortController()];
    const started = new Worker(new URL('./worker.js', import.meta.url), {
      type: 'module',
      name: 'simulation',
    });
    life.signal.addEventListener('abort', () => started.terminate());
    started.onmessage = (/** @type {MessageEvent<Reply>} */ { data }) => {
      if (unanswered >= MISSED_PINGS) dismiss('worker');
      [unanswered, hasSpoken] = [0, true];
      if (data.type === 'died') die(data.message);
      else if (data.type === 'pool')
        startWorkers(data.job, life.signal)
          .catch(messageOf)
          .then((failure) => data.port.postMessage(failure));
      else onReply(data);
    };
    started.onerror = (event) => {
      event.preventDefault();
      die(event.message || 'its script did not load');
    };
    return started;
  }

  function restart() {
    life.abort();
    worker = start();
    for (const request of standing.values()) send(request);
    send({ type: 'frame' });
  }

  /**
   * @param {Request} request
   * @param {Transferable[]} [transfer]
   */
  function send(request, transfer = []) {
    if (['settings', 'view', 'hold'].includes(request.type)) standing.set(request.type, request);
    if (request.type === 'frame') return worker.postMessage(request, transfer);
    worker.postMessage({ ...request, inputs: ++inputs });
    onInput();
  }

  /** @param {string} reason */
  function offerRestart(reason) {
    const action = { label: 'Restart', run: restart };
    notify('worker', `The simulation has stopped: ${reason}. A restart keeps your settings.`, {
      error: true,
      action,
    });
  }

  /** @param {string} reason */
  function die(reason) {
    life.abort();
    offerRestart(reason.replace(/\.$/, ''));
  }

  setInterval(() => {
    if (life.signal.aborted || !hasSpoken) return;
    if (++unanswered === MISSED_PINGS) offerRestart('its worker no longer answers');
    worker.postMessage({ type: 'ping' });
  }, PING_MS);

  return {
    send,
    /**
     * Whether a frame was made after the worker had heard every input so far.
     * @param {import('./worker.js').Frame} frame
     */
    isCurrent: (frame) => frame.inputs === inputs,
  };
}
