// Runs one measurement and posts its reports. The page ends the worker afterwards, or to cancel.

import { loadLab, Measurement } from 'nearmiss/lab';
import { messageOf } from '../ui/format.js';

/** Each report makes the page draw, which should not compete with the timing more than it must. */
const REPORT_EVERY_MS = 250;

addEventListener('message', async ({ data: { task, source } }) => {
  try {
    await loadLab();
    const measurement = new Measurement(task, source);
    for (let progress = 0; progress < 1;) {
      const due = performance.now() + REPORT_EVERY_MS;
      while (progress < 1 && performance.now() < due) progress = measurement.advance();
      postMessage({ progress, report: measurement.report() });
      // A browser ends a worker at once only while it is idle.
      await new Promise((resume) => setTimeout(resume));
    }
  } catch (error) {
    postMessage({ error: messageOf(error) });
  }
});
