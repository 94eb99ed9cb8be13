import { ANALYST } from '../lib/demo/personas';
import { ADMIN, expect, test } from './fixtures';
import { expectAccessible } from './fixtures/axe';
import { openObject, openTab, watchConsole } from './fixtures/console';

const graphOf = (page) => page.getByRole('group', { name: 'Lineage graph' });

/** Wider and deeper than the frame, with one source that is dropped. */
const SCRIPT = `
  CREATE TABLE orders (id INT); CREATE TABLE rates (id INT);
  ${Array.from({ length: 10 }, (_, at) => `CREATE VIEW region_${at} AS SELECT * FROM orders;`).join('')}
  CREATE VIEW weekly AS SELECT * FROM region_0; CREATE VIEW yearly AS SELECT * FROM weekly;
  CREATE SHARE reports; ALTER SHARE reports ADD VIEW main.default.yearly;
  CREATE RECIPIENT bank; GRANT SELECT ON SHARE reports TO RECIPIENT bank;
  CREATE VIEW converted AS SELECT * FROM weekly JOIN rates; DROP TABLE rates`;

test('an admin follows a table to its recipient by keyboard, sees the rest, and sees what is broken', async ({
  page,
  grantline,
}) => {
  await grantline.run('sql', '-e', `USE CATALOG main; USE SCHEMA default; ${SCRIPT}`);
  await grantline.signIn(page, ADMIN);
  const problems = watchConsole(page);
  await openObject(page, grantline, 'TABLE', 'main.default.orders');
  await openTab(page, 'Lineage');
  const recipient = graphOf(page).getByRole('link', { name: 'Recipient bank' });
  await expect(graphOf(page).getByRole('link', { name: '2 more at main.default.orders' })).toBeInViewport();
  await expect(recipient).not.toBeInViewport();
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Export CSV' }).focus();
  // The badge, eight regions, three more views, the share and the recipient.
  for (let link = 0; link < 14; link++) await page.keyboard.press('Tab');
  await expect(recipient).toBeFocused();
  await expect(recipient).toBeInViewport({ ratio: 0.99 });
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(/\/catalog\/recipient\/bank\?tab=lineage$/);
  await page.goBack();
  await graphOf(page).getByRole('link', { name: '2 more at' }).click();
  await expect(page.getByRole('row', { name: /Downstream 1 .*region_/ })).toHaveCount(10);

  await openObject(page, grantline, 'VIEW', 'main.default.converted', { tab: 'lineage' });
  await expect(graphOf(page).getByText('Broken')).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('radio', { name: 'List' }).click();
  await expect(page.getByRole('table', { name: 'Lineage' })).toContainText('its source main.default.rates was dropped');
  await expectAccessible(page);
  expect(problems).toEqual([]);
});

test('an analyst gets only what it sees, through every door', async ({ page, sharedDemo: demo }) => {
  await demo.signIn(page, ANALYST);
  await openObject(page, demo, 'TABLE', 'sales.curated.orders', { tab: 'lineage' });
  await expect(page.getByText('Your view is limited')).toBeVisible();
  await expect(graphOf(page).getByRole('link', { name: 'sales.reporting.daily_revenue' })).toBeVisible();
  await expect(graphOf(page)).not.toContainText(/customer_activity|forget_customer/);

  const url = `${demo.url}/api/v1/lineage?kind=TABLE&name=sales.curated.orders&format=csv`;
  const csv = await (await page.request.get(url, { headers: await demo.bearer(ANALYST) })).text();
  expect(csv).toContain('downstream,1,TABLE,sales.curated.orders,is read by');
  expect(csv).not.toMatch(/customer_activity|forget_customer/);
  expect(await demo.run('lineage', 'TABLE sales.curated.orders')).toMatch(/forget_customer[^]*customer_activity/);
});
