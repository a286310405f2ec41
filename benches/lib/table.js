// Results are printed as Markdown, ready for docs/performance.md.

/** Three significant digits, with thousands separated. @param {number} value */
export const figure = (value) => value.toLocaleString('en', { maximumSignificantDigits: 3 });

/** @param {number} value */
export const whole = (value) => value.toLocaleString('en', { maximumFractionDigits: 0 });

/** @param {number} ratio */
export const times = (ratio) => `${ratio.toFixed(ratio < 2 ? 2 : 1)}×`;

/**
 * Prints a heading and a table's header, and returns what prints a row.
 * @param {string} title
 * @param {string[]} columns
 * @returns {(...cells: string[]) => void}
 */
export function startTable(title, columns) {
  const widths = columns.map((column, index) => Math.max(column.length, index ? 7 : 12));
  const printRow = (/** @type {string[]} */ ...cells) => {
    const padded = cells.map((cell, index) => cell[index ? 'padStart' : 'padEnd'](widths[index]));
    console.log(`| ${padded.join(' | ')} |`);
  };
  console.log(`\n### ${title}\n`);
  printRow(...columns);
  printRow(...widths.map((width, index) => (index ? ':' : '').padStart(width, '-')));
  return printRow;
}
