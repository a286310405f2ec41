// The code samples of the README and the manual.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../../scripts/lib/shell.js';

/** The fenced blocks of a Markdown file, as `{ language, code, place }`. */
export function samplesIn(file) {
  const text = readFileSync(join(root, file), 'utf8');
  return [...text.matchAll(/^```(.*)\n([^]*?)^```$/gm)].map(({ 1: language, 2: code, index }) => {
    return { language, code, place: `${file}:${text.slice(0, index).split('\n').length}` };
  });
}

/** A sample promises its output with comments like `console.log(x); // → text`. */
export function assertOutput({ code, place }, printed) {
  const promised = [...code.matchAll(/\/\/ → (.*)/g)].map((match) => match[1]);
  const squeeze = (text) => text.replace(/\s+/g, '');
  if (promised.length > 0) assert.equal(squeeze(printed), squeeze(promised.join('')), place);
}
