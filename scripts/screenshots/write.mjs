// Writes the README's picture from the demo.
import { chromium } from '@playwright/test';
import { cellOf, openObject } from '../../e2e/fixtures/console';
import { Installation } from '../../e2e/fixtures/installation';
import { DATA_OWNER } from '../../lib/demo/personas';
import { chromiumOnPath } from '../chromium.mjs';

const demo = new Installation({ demo: true });
const browser = await chromium.launch({ executablePath: chromiumOnPath() });
try {
  await demo.start();
  const page = await browser.newPage({ viewport: { width: 1280, height: 760 }, deviceScaleFactor: 1.5 });
  await demo.signIn(page, DATA_OWNER);
  await openObject(page, demo, 'TABLE', 'sales.curated.orders', { tab: 'access' });
  await cellOf(page, 'felix.baum@example.com', 'SELECT').waitFor();
  await page.waitForLoadState('networkidle');
  await page.screenshot({ path: 'docs/images/console.png' });
} finally {
  await browser.close();
  await demo.dispose();
}
