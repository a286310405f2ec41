// A static server for one folder, on loopback only.

import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join, relative, sep } from 'node:path';

export const HOST = '127.0.0.1';

/** Browsers allow shared memory, and so threads, only on pages that are sent with these. */
export const ISOLATION_HEADERS = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

/** @type {Record<string, string>} */
const CONTENT_TYPES = {
  '.css': 'text/css; charset=utf-8',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.json': 'application/json',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/** @param {string} text */
export function parsePort(text) {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new Error(`the port is "${text}"; it must be a whole number from 0 to 65535`);
}

/**
 * The folder's files by their addresses. Requests are looked up here and never become paths, so
 * nothing outside the folder can be reached.
 * @param {string} folder
 * @param {string} base
 */
function listFiles(folder, base) {
  /** @type {Map<string, string>} */
  const files = new Map();
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const path = join(entry.parentPath, entry.name);
    const address = encodeURI(base + relative(folder, path).replaceAll(sep, '/'));
    files.set(address, path);
    if (entry.name === 'index.html') files.set(address.slice(0, -entry.name.length), path);
  }
  return files;
}

/** @param {string | undefined} path */
function readIfThere(path) {
  try {
    return path === undefined ? undefined : readFileSync(path);
  } catch {
    return undefined;
  }
}

/**
 * @param {string} folder
 * @param {{ port?: number, base?: string, isolated?: boolean }} [options] port 0 takes any free one
 * @returns {Promise<{ url: string, close(): Promise<unknown> }>}
 */
export async function serve(folder, { port = 0, base = '/', isolated = true } = {}) {
  const files = listFiles(folder, base);
  const server = createServer(({ method, url = '' }, response) => {
    if (method !== 'GET' && method !== 'HEAD') {
      return response.writeHead(405, { Allow: 'GET, HEAD' }).end();
    }
    const path = files.get(url.split('?')[0]);
    const body = readIfThere(path);
    if (!path || !body) return response.writeHead(404).end('Not found');
    response.writeHead(200, {
      'Content-Type': CONTENT_TYPES[extname(path)] ?? 'application/octet-stream',
      'Content-Length': body.length,
      'Cache-Control': 'no-cache',
      'X-Content-Type-Options': 'nosniff',
      ...(isolated && ISOLATION_HEADERS),
    });
    response.end(body);
  });
  await new Promise((resolve, reject) => {
    server.once('error', reject).listen(port, HOST, () => resolve(undefined));
  });
  const address = /** @type {import('node:net').AddressInfo} */ (server.address());
  return {
    url: `http://${HOST}:${address.port}${base}`,
    close: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
}
