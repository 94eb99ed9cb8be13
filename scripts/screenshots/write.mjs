// Writes the pictures of the README and the guides, from the demo.
import { chromium } from '@playwright/test';
import { reachHref } from '../../components/answers/hrefs';
import { withParams } from '../../components/data/hrefs';
import { cellOf, openObject } from '../../e2e/fixtures/console';
import { dialogOf, pick, rowsOf } from '../../e2e/fixtures/forms';
import { Installation } from '../../e2e/fixtures/installation';
import { daysAfter } from '../../lib/demo/chapter';
import { ADMIN, ANALYST, AUDITOR, DATA_OWNER } from '../../lib/demo/personas';
import { chromiumOnPath } from '../chromium.mjs';

const ORDERS = 'sales.curated.orders';

const demo = new Installation({ demo: true });

const PICTURES = {
  console: {
    persona: DATA_OWNER,
    async show(page) {
      await openObject(page, demo, 'TABLE', ORDERS, { tab: 'access' });
      await cellOf(page, 'felix.baum@example.com', 'SELECT').waitFor();
    },
  },
  home: {
    persona: ADMIN,
    height: 1050,
    async show(page) {
      await page.goto(demo.url);
      await page.getByText('Files bypass grants').waitFor();
    },
  },
  analyst: {
    persona: ANALYST,
    ofDialog: true,
    async show(page) {
      await openObject(page, demo, 'TABLE', 'sales.curated.customers');
      await page.getByRole('button', { name: 'Why?' }).click();
      await dialogOf(page).getByText('Missing').first().waitFor();
    },
  },
  'data-owner': {
    persona: DATA_OWNER,
    ofDialog: true,
    async show(page) {
      await openObject(page, demo, 'TABLE', 'sales.curated.refunds', { tab: 'permissions', dialog: 'grant' });
      await pick(page, 'Principals', 'analysts');
      await dialogOf(page).getByRole('button', { name: 'Data reader' }).click();
      await dialogOf(page)
        .getByText(/gains? access/)
        .first()
        .waitFor();
    },
  },
  admin: {
    persona: ADMIN,
    async show(page) {
      await page.goto(demo.url + reachHref(ANALYST));
      await rowsOf(page, 'Objects reached').first().waitFor();
    },
  },
  auditor: {
    persona: AUDITOR,
    async show(page) {
      const at = daysAfter(Date.now(), -60).slice(0, 10);
      const question = { tab: 'who-can', privilege: 'SELECT', kind: 'TABLE', name: ORDERS, at };
      await page.goto(demo.url + withParams('/access', question));
      await rowsOf(page, 'Who can').first().waitFor();
    },
  },
};

const browser = await chromium.launch({ executablePath: chromiumOnPath() });
try {
  await demo.start();
  for (const [name, { persona, ofDialog, height = ofDialog ? 900 : 700, show }] of Object.entries(PICTURES)) {
    const page = await browser.newPage({ viewport: { width: 1200, height }, timezoneId: 'UTC' });
    await demo.signIn(page, persona);
    await show(page);
    await page.waitForLoadState('networkidle');
    await (ofDialog ? dialogOf(page) : page).screenshot({ path: `docs/images/${name}.png`, animations: 'disabled' });
    await page.close();
  }
} finally {
  await browser.close();
  await demo.dispose();
}
