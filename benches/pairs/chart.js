// The README's chart: one group of bars for each workload.

import { figure } from '../lib/table.js';

const WIDTH = 760;
const BARS_LEFT = 210;
const BARS_WIDTH = 480;
const ROW = 19;
const GROUP_GAP = 14;
const TOP = 62;

const STYLE = `
  text { font: 13px system-ui, sans-serif; fill: #57606a }
  .strong { font-weight: 600; fill: #1f2328 }
  .paper { fill: #fff }
  .peer { fill: #c3cad3 }
  .ours { fill: #2563eb }
  @media (prefers-color-scheme: dark) {
    text { fill: #9da7b3 }
    .strong { fill: #e6edf3 }
    .paper { fill: #0d1117 }
    .peer { fill: #444c56 }
    .ours { fill: #6ea8ff }
  }`;

/**
 * @param {Map<string, import('./race.js').Result[]>} groups by workload; ours is the first of each
 * @param {string} footnote
 * @returns {string} SVG
 */
export function drawChart(groups, footnote) {
  const longest = Math.max(...[...groups.values()].flat().map(({ ms }) => ms));
  const title = 'Index 100,000 boxes and list every overlapping pair';
  const parts = [
    `<text x="16" y="26" class="strong" style="font-size: 16px">${title}</text>`,
    '<text x="16" y="45">Median milliseconds on one thread; shorter is better</text>',
  ];
  let y = TOP;
  for (const [workload, results] of groups) {
    parts.push(`<text x="16" y="${y + 12}" class="strong">${workload}</text>`);
    for (const [index, { name, ms }] of results.entries()) {
      const length = Math.round((10 * BARS_WIDTH * ms) / longest) / 10;
      const text = `y="${y + 12}"${index ? '' : ' class="strong"'}`;
      parts.push(
        `<text x="${BARS_LEFT - 8}" ${text} text-anchor="end">${index ? name : 'Nearmiss'}</text>`,
        `<rect x="${BARS_LEFT}" y="${y}" width="${length}" height="15" class="${index ? 'peer' : 'ours'}"/>`,
        `<text x="${Math.round(BARS_LEFT + length + 6)}" ${text}>${figure(ms)}</text>`,
      );
      y += ROW;
    }
    y += GROUP_GAP;
  }
  parts.push(`<text x="16" y="${y + 6}" style="font-size: 11px">${footnote}</text>`);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${y + 20}" width="${WIDTH}" role="img">`,
    `<title>${title}</title>`,
    `<style>${STYLE}\n</style>`,
    '<rect width="100%" height="100%" rx="8" class="paper"/>',
    ...parts,
    '</svg>\n',
  ].join('\n');
}
