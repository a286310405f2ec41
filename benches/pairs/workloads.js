// The library's own seeded workloads. They come from the lab build; what is timed is the core one.

import * as lab from '../../dist/lab/nearmiss.js';
import { instantiate } from '../../js/runtime/engine.js';

await instantiate(lab, new URL('../../dist/lab/nearmiss_bg.wasm', import.meta.url));

export const USUAL = ['uniform', 'clustered', 'mixed', 'thin'];
export const HOSTILE = lab.workloadNames().filter((name) => !USUAL.includes(name));

/** @type {(name: string, count: number, seed: number) => Float32Array} */
export const boxesOf = lab.workloadBoxes;

/**
 * Unit boxes that drift and bounce about the uniform workload's square. On each frame a hundredth
 * of them are replaced by new ones elsewhere.
 * @param {number} count
 * @returns {(frame: number) => Float32Array} moves them on, in one array
 */
export function driftingBoxes(count) {
  const boxes = boxesOf('uniform', count, 1);
  const side = 2 * Math.sqrt(count);
  const velocities = boxesOf('uniform', count, 2).map((edge) => 0.4 * (edge / side - 0.5));
  const replaced = Math.round(count / 100);
  return (frame) => {
    for (let low = 0; low < boxes.length; low += low % 2 ? 3 : 1) {
      if (boxes[low] < 0 || boxes[low] > side) {
        velocities[low] = -Math.sign(boxes[low]) * Math.abs(velocities[low]);
      }
      boxes[low] += velocities[low];
      boxes[low + 2] = boxes[low] + 1;
    }
    const newcomers = boxesOf('uniform', count, 3 + frame);
    for (let turn = 0; turn < replaced; turn++) {
      const start = 4 * ((100 * turn + frame) % count);
      boxes.set(newcomers.subarray(start, start + 4), start);
    }
    return boxes;
  };
}
