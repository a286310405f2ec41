// Runs the simulation on a fixed tick, and draws a picture whenever the page wants one and something has changed.

import { loadLab, Session } from 'nearmiss/lab';
import { messageOf } from '../ui/format.js';
import { Metronome } from './metronome.js';

/** @typedef {import('nearmiss/lab').Settings} Settings */

/**
 * @typedef {{ type: 'settings', settings: Settings }
 *   | { type: 'view', view: import('nearmiss/lab').View }
 *   | { type: 'pointer', pointer: import('../stage/stage.js').StagePointer }
 *   | { type: 'hold', held: boolean }
 *   | { type: 'frame', spare?: ArrayBuffer }
 *   | { type: 'step' | 'restart' | 'ping' }} Request
 */

/**
 * @typedef {ReturnType<Session['draw']> & { settings: Settings, inputs: number, busyMs: number, hash?: string }} Frame
 *   `settings` are those that it was made under, `inputs` is how many of the page's inputs it answers,
 *   and `busyMs` is the age of an unfinished tick.
 */

/**
 * @typedef {{ type: 'ready', threads: number, oneThreadBecause?: string }
 *   | { type: 'pool', job: import('nearmiss/lab').PoolJob, port: MessagePort }
 *   | { type: 'frame', frame: Frame }
 *   | { type: 'stopped' | 'declined' | 'died', message: string }
 *   | { type: 'pong', memoryBytes: number }} Reply
 */

/** How long a slice of a tick may keep messages waiting. */
const SLICE_MS = 30;
/** How long a tick may keep the page waiting for a picture. */
const PATIENCE_MS = 150;

const metronome = new Metronome();
/** A timer would wait at least 4 ms; a message to ourselves lets the page's messages in with no wait. */
const { port1: alarm, port2: ringAlarm } = new MessageChannel();

/** @type {Session | undefined} */
let session;
/** @type {WebAssembly.Memory | undefined} */
let memory;
/** @type {Settings} */
let settings = {};
/** @type {Settings | undefined} */
let newSettings;
/** @type {import('nearmiss/lab').View | undefined} */
let view;
/** @type {{ spare?: ArrayBuffer } | undefined} */
let frameWanted;
/** @type {number | undefined} */
let busySince;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
let [held, stopped, changed, awake, surveyed] = [false, false, true, false, false];
let [stepsOwed, drawnAt, inputs] = [0, 0, 0];

/** @type {(reply: Reply, transfer?: Transferable[]) => void} */
const reply = (message, transfer = []) => postMessage(message, { transfer });

/**
 * A refusal leaves the session sound. After anything else, its memory can't be trusted.
 * @param {'stopped' | 'declined'} type
 * @param {() => void} work
 */
function attempt(type, work) {
  try {
    work();
  } catch (error) {
    const refused = error instanceof Error && 'kind' in error;
    reply({ type: refused ? type : 'died', message: messageOf(error) });
    if (!refused) close();
    if (type === 'stopped') [stopped, changed, busySince, stepsOwed] = [true, true, undefined, 0];
  }
}

/** Of several settings that arrived during one tick, only the last is worth applying. */
function applySettings() {
  if (!newSettings) return;
  if (settings.paused || stopped) metronome.restart(performance.now());
  [settings, newSettings] = [newSettings, undefined];
  [stopped, changed, surveyed] = [false, true, false];
  metronome.periodMs = 1000 / Number(settings.tickRate);
  if (session) session.configure(settings);
  else session = new Session(settings);
}

/** Milliseconds until there is work to do. */
function idleMs() {
  if (held || stopped || !session) return Infinity;
  if (busySince !== undefined || stepsOwed > 0) return 0;
  if (settings.paused) return surveyed ? Infinity : 0;
  return metronome.wait(performance.now());
}

function work() {
  if (!session || idleMs() > 0) return;
  busySince ??= performance.now();
  const surveying = Boolean(settings.paused) && stepsOwed === 0;
  if (!(surveying ? session.survey(SLICE_MS) : session.tick(SLICE_MS))) return;
  [busySince, changed, surveyed] = [undefined, true, surveying];
  stepsOwed = Math.max(0, stepsOwed - 1);
  metronome.beat(performance.now());
}

function draw() {
  if (!session || !view || !frameWanted) return;
  const now = performance.now();
  const atRest = Boolean(settings.paused) && surveyed && stepsOwed === 0;
  const unfinished = !stopped && (busySince !== undefined || (settings.paused && !atRest));
  if (unfinished ? now - Math.max(drawnAt, busySince ?? 0) < PATIENCE_MS : !changed) return;
  changed = false;
  const drawing = session.draw(view, frameWanted.spare);
  const hash = atRest ? session.hash() : undefined;
  const frame = { ...drawing, settings, inputs, busyMs: now - (busySince ?? now), hash };
  reply({ type: 'frame', frame }, [drawing.picture.buffer]);
  [frameWanted, drawnAt] = [undefined, now];
}

function wake() {
  if (awake || !memory) return;
  awake = true;
  clearTimeout(timer);
  ringAlarm.postMessage(null);
}

alarm.onmessage = () => {
  awake = false;
  attempt('stopped', () => {
    applySettings();
    work();
  });
  attempt('declined', draw);
  const wait = idleMs();
  if (wait <= 0) wake();
  else if (wait < Infinity) timer = setTimeout(wake, Math.ceil(wait));
};

/** @param {Request & { inputs?: number }} request */
function handle(request) {
  if (request.inputs) [inputs, changed] = [request.inputs, true];
  switch (request.type) {
    case 'ping':
      return reply({ type: 'pong', memoryBytes: memory?.buffer.byteLength ?? 0 });
    case 'settings':
      newSettings = request.settings;
      break;
    case 'view':
      view = request.view;
      break;
    case 'frame':
      frameWanted = request;
      break;
    case 'hold':
      held = request.held;
      metronome.restart(performance.now());
      break;
    case 'step':
      stepsOwed += 1;
      break;
    case 'restart':
      [stopped, surveyed, busySince, stepsOwed] = [false, false, undefined, 0];
      attempt('stopped', () => session?.restart());
      break;
    case 'pointer':
      // The tool may have changed just before.
      if (memory) attempt('stopped', applySettings);
      attempt('declined', () => session?.point(request.pointer));
  }
  wake();
}

addEventListener('message', (event) => handle(event.data));

/**
 * The page starts the pool, since Firefox can hang in a worker's `new Worker` while a debugger listens.
 * @param {import('nearmiss/lab').PoolJob} job
 * @returns {Promise<void>}
 */
function startWorkers(job) {
  const { port1: answers, port2: port } = new MessageChannel();
  reply({ type: 'pool', job, port }, [port]);
  return new Promise((resolve, reject) => {
    answers.onmessage = ({ data: failure }) => (failure ? reject(new Error(failure)) : resolve());
  });
}

// From this first sign of life on, the page takes silence for death.
handle({ type: 'ping' });
loadLab({ startWorkers }).then(
  (engine) => {
    memory = engine.memory;
    reply({ type: 'ready', threads: engine.threads, oneThreadBecause: engine.oneThreadBecause });
    metronome.restart(performance.now());
    wake();
  },
  (error) => reply({ type: 'died', message: messageOf(error) }),
);
