// `npm run screenshot`: takes the README's picture, docs/screenshot.png, from the running page.

import { join } from 'node:path';
import { main, root, say } from './lib/shell.js';
import { withPage } from './page/open.js';

await main(() =>
  withPage({ deviceScaleFactor: 1 }, async (page, open) => {
    await open({});
    // Long enough for the history to fill.
    await page.waitForTimeout(13_000);
    await page.screenshot({ path: join(root, 'docs/screenshot.png') });
    say('wrote docs/screenshot.png');
  }),
);
