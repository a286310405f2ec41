// Writing, serving and opening small pages.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after } from 'node:test';
import { chromium } from '@playwright/test';
import { serve } from '../../../bin/server.js';
import { chromiumOptions } from '../../../scripts/lib/browsers.js';
import { atEnd, temporaryFolder } from './project.js';

export const IMPORT_MAP = `<script type="importmap">${JSON.stringify({
  imports: {
    nearmiss: '/node_modules/nearmiss/js/index.js',
    'nearmiss/import': '/node_modules/nearmiss/dist/import.js',
  },
})}</script>`;

export const html = (body) =>
  `<!doctype html><meta charset="utf-8" /><link rel="icon" href="data:," />${body}`;

export const moduleTag = (file) => `<script type="module" src="${file}"></script>`;

const browser = await chromium.launch(chromiumOptions());
after(() => browser.close());

/** Opens a page in Chromium, and fails the test if it logs an error. */
export async function open(t, url) {
  const page = await browser.newPage();
  const [errors, requests] = [[], []];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.context().on('request', (request) => requests.push(request.url()));
  atEnd(t, async () => {
    await page.close();
    if (errors.length > 0) t.diagnostic(errors.join('\n'));
    assert.deepEqual(errors, []);
  });
  await page.goto(url);
  return { page, requests };
}

/** Waits for what a page's script leaves in `globalThis.result`. */
export async function resultOf(page) {
  return (await page.waitForFunction(() => globalThis.result)).jsonValue();
}

export async function untilSimulating(page) {
  await page.waitForSelector('[data-counter=checked][data-value]:not([data-value="0"])');
}

/** Serves a folder until the test ends, and returns its address. */
export async function hosted(t, folder, options) {
  const { url, close } = await serve(folder, options);
  atEnd(t, close);
  return url;
}

const viteConfig = (root, config) => ({ root, configFile: false, logLevel: 'error', ...config });

export async function viteDev(t, vite, root) {
  const config = { server: { host: '127.0.0.1', port: 0 }, optimizeDeps: { force: true } };
  const server = await vite.createServer(viteConfig(root, config));
  atEnd(t, () => server.close());
  return (await server.listen()).resolvedUrls.local[0];
}

/** Builds these pages of `root`, and returns the folder of the site. */
export async function viteBuild(vite, root, pages) {
  const [outDir, input] = [temporaryFolder(), pages.map((page) => join(root, page))];
  await vite.build(viteConfig(root, { build: { outDir, rollupOptions: { input } } }));
  return outDir;
}
