import { defineConfig } from 'vite';
import { HOST, ISOLATION_HEADERS } from './bin/server.js';

export default defineConfig({
  // Relative addresses let the site work from any sub-path.
  base: './',
  appType: 'mpa',
  publicDir: false,
  build: {
    outDir: 'dist/site',
    target: 'es2022',
    assetsInlineLimit: 0,
    license: { fileName: 'licenses.md' },
  },
  worker: { format: 'es' },
  // Vite would otherwise meet these when a tab first opens, and reload the page.
  optimizeDeps: { entries: ['index.html', 'www/**/*.js'] },
  server: {
    host: HOST,
    headers: ISOLATION_HEADERS,
    watch: { ignored: ['**/target/**', '**/dist/site/**'] },
  },
});
