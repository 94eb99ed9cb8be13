import type { Page } from '@playwright/test';
import { expect, test, type Installation } from './fixtures';
import { expectAccessible } from './fixtures/axe';
import { openObject, openTab, railLink } from './fixtures/console';
import { dialogOf, fill, press, submit } from './fixtures/forms';

const VISITOR = 'visitor@example.com';
const PHONE = { width: 375, height: 667 };

test.use({ viewport: PHONE });

async function ask(page: Page, grantline: Installation, duration = 'With no end') {
  await openObject(page, grantline, 'TABLE', 'retail.gold.daily_sales');
  await press(page, 'Request access');
  await expect(dialogOf(page)).toContainText('engineer@example.com');
  await fill(page, { Reason: 'A forecast' });
  await dialogOf(page).getByLabel('For how long').selectOption({ label: duration });
  await submit(page, 'Send request');
  await page.getByRole('button', { name: 'View' }).click();
}

test('on a phone: ask, cancel, be denied with a reason, and be approved for a week', async ({
  grantline,
  page,
  newPage,
}) => {
  await grantline.run('import', 'examples/show-grants.csv', 'examples/members.csv');
  await grantline.signIn(page, VISITOR);
  const manager = await newPage();
  await manager.setViewportSize(PHONE);
  await grantline.signIn(manager, 'engineer@example.com');
  const newest = page.getByRole('article').first();

  await ask(page, grantline);
  await press(page, 'Cancel request');
  await expect(newest).toContainText('Cancelled');

  await ask(page, grantline);
  await manager.goto(`${grantline.url}/requests`);
  await expect(manager.getByRole('article')).toHaveCount(1);
  await expectAccessible(page);
  await press(manager, 'Deny');
  await fill(manager, { Reason: 'Use the dashboard' });
  await submit(manager, 'Deny');
  await page.reload();
  await expect(newest).toContainText(/Denied.*Use the dashboard/);

  await ask(page, grantline, '7 days from now');
  await manager.reload();
  await press(manager, 'Approve');
  await submit(manager, 'Approve');
  await expect(railLink(manager, 'Requests')).toHaveText('Requests');
  await openTab(manager, 'Decided by me');
  await expect(manager.getByRole('article')).toHaveText([/Approved.*until/, /Denied/]);
  expect(await grantline.run('reach', VISITOR, 'SELECT')).toBe('retail.gold.daily_sales');
  expect(await manager.getByRole('main').evaluate((main) => main.scrollWidth)).toBe(PHONE.width);
});
