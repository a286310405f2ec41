// What the tests of Compare and Your data share: a driver for a measurement's card, and downloads.

import { readFile } from 'node:fs/promises';
import Papa from 'papaparse';
import { expect } from './page.js';

export class Card {
  constructor(page, kind) {
    this.page = page;
    this.kind = kind;
    this.element = page.locator(`[data-card=${kind}]:visible`);
    this.verdict = this.element.locator('.verdict');
  }

  button = (name) => this.element.getByRole('button', { name });
  start = () => this.button(`Run ${this.kind}`).click();
  reaches = (state) =>
    expect(this.element).toHaveAttribute('data-state', state, { timeout: 50_000 });

  async run() {
    await this.start();
    await this.reaches('done');
  }

  /** One column of the race's table, from top to bottom. */
  column(key) {
    const cells = this.element.locator(`td[data-key=${key}]`);
    return cells.evaluateAll((cells) => cells.map((cell) => Number(cell.dataset.value)));
  }

  export = (format) => exported(this.page, `Export ${this.kind} results as ${format}`, format);
}

/** Presses a button, and parses the file that it saves. */
export async function exported(page, name, format) {
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name }).click();
  const text = await readFile(await (await download).path(), 'utf8');
  return format === 'JSON'
    ? JSON.parse(text)
    : Papa.parse(text, { header: true, skipEmptyLines: true }).data;
}

export const measuringWorkers = (page) =>
  page.workers().filter((worker) => worker.url().includes('measure-worker'));
