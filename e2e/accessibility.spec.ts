// Each scene is checked in both themes. The specs of the features check the screens that are not here.
import type { Page } from '@playwright/test';
import { ADMIN, ANALYST, AUDITOR, DATA_OWNER } from '../lib/demo/personas';
import { expect, PASSWORD, test } from './fixtures';
import { expectAccessible } from './fixtures/axe';
import { cellOf, openObject, openTab, railLink, watchConsole } from './fixtures/console';
import { dialogOf, pick, press, rowsOf } from './fixtures/forms';
import { tabTo, tabToAndEnter } from './fixtures/keyboard';

const LEAVER = 'sam.whitlock@example.com';
const CONTRACTOR = 'omar.haddad@example.com';

async function check(page: Page, text: string) {
  await expect(page.getByText(text).first()).toBeVisible();
  await expect(page.getByRole('status', { name: 'Loading' })).toHaveCount(0);
  await expectAccessible(page);
}

async function close(page: Page) {
  await page.keyboard.press('Escape');
  await expect(dialogOf(page)).toBeHidden();
}

const linkOf = (page: Page, name: string) => page.getByRole('main').getByRole('link', { name });

async function pickByKeyboard(page: Page, label: string, name: string) {
  await tabTo(page.getByRole('combobox', { name: label, exact: true }));
  await page.keyboard.type(name);
  await page.keyboard.press('Enter');
}

test("the data owner's and the analyst's screens", async ({ sharedDemo, page }) => {
  test.slow();
  const problems = watchConsole(page);
  await page.goto(sharedDemo.url);
  await check(page, 'Try the demo');
  await page.getByRole('button', { name: 'Data owner' }).click();
  await expect(page.getByRole('button', { name: `Account: ${DATA_OWNER}` })).toBeVisible();
  await check(page, 'Requests to decide');
  await railLink(page, 'Catalog').click();
  await check(page, 'marketing');

  await openObject(page, sharedDemo, 'TABLE', 'sales.curated.orders');
  await check(page, 'Columns');
  await openTab(page, 'Permissions');
  await check(page, 'felix.baum');
  await press(page, 'Grant');
  await pick(page, 'Principals', 'store_managers');
  await dialogOf(page).getByRole('button', { name: 'Data editor' }).click();
  await check(page, 'Also grant what is missing');
  await close(page);
  await expect(page.getByRole('button', { name: 'Grant', exact: true })).toBeFocused();
  await press(page, 'Revoke from sales_analysts');
  await check(page, 'lose access');
  await close(page);

  await openTab(page, 'Effective access');
  await check(page, 'Blocked');
  await cellOf(page, 'felix.baum@example.com', 'SELECT').click();
  await check(page, 'The fix');
  await close(page);
  await openTab(page, 'History');
  await check(page, 'Granted SELECT');
  await openObject(page, sharedDemo, 'CATALOG', 'sales', { tab: 'workspaces' });
  await check(page, 'production');
  await openTab(page, 'Request policy');
  await check(page, 'approv');

  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type('order');
  await check(page, ' results');
  await close(page);
  await railLink(page, 'Requests').click();
  await check(page, 'Deny');
  await page.getByRole('main').getByRole('button', { name: 'Approve', exact: true }).first().click();
  await check(page, 'gains access');
  await close(page);

  await page.getByRole('button', { name: /^Account:/ }).click();
  await check(page, 'Theme');
  await page.getByRole('menuitem', { name: 'Switch persona' }).click();
  await page.getByRole('button', { name: 'Analyst' }).click();
  await expect(page.getByRole('button', { name: `Account: ${ANALYST}` })).toBeVisible();
  await check(page, 'Your access that ends soon');
  await linkOf(page, 'Ask to extend').click();
  await check(page, 'it is decided afresh');
  await openObject(page, sharedDemo, 'CATALOG', 'marketing', { dialog: 'request' });
  await check(page, 'What you are missing');
  await openObject(page, sharedDemo, 'TABLE', 'people.staff.salaries');
  await check(page, 'that you can see');
  expect(problems).toEqual([]);
});

test("the admin's jobs, by keyboard", async ({ sharedDemo, page }) => {
  await sharedDemo.signIn(page, ADMIN);
  await page.goto(sharedDemo.url);
  await check(page, 'Files bypass grants');
  await tabToAndEnter(linkOf(page, 'What can someone reach?'));
  await pickByKeyboard(page, 'Principal', ANALYST);
  await expect(rowsOf(page, 'Objects reached').first()).toContainText('sales.curated.orders');

  await page.goto(sharedDemo.url);
  await tabToAndEnter(linkOf(page, 'Offboard a leaver'));
  await check(page, 'Who is leaving?');
  await pickByKeyboard(page, 'Who is leaving?', LEAVER);
  await check(page, 'Owned objects');
  await expect(railLink(page, 'Principals')).toHaveAttribute('aria-current', 'page');

  await page.goto(`${sharedDemo.url}/principals/${ANALYST}?tab=grants`);
  await tabTo(page.getByRole('searchbox', { name: 'Filter objects' }));
  await page.keyboard.type('till_');
  await expect(rowsOf(page, 'Grants held')).toHaveText([/till_receipts/]);
  await check(page, 'till_receipts');
});

test("the auditor's job, by keyboard", async ({ sharedDemo, page }) => {
  await sharedDemo.signIn(page, AUDITOR);
  await page.goto(sharedDemo.url);
  await tabToAndEnter(linkOf(page, 'Who can read a table?'));
  await pickByKeyboard(page, 'Object', 'sales.curated.products');
  await expect(linkOf(page, `Why ${CONTRACTOR}`)).toBeVisible();
  await tabToAndEnter(page.getByRole('button', { name: 'At another time', exact: true }));
  await check(page, 'the end of that day');
  await page.keyboard.type(
    new Date().toLocaleDateString('en-US', { month: '2-digit', day: '2-digit', year: 'numeric' }),
  );
  await page.keyboard.press('Enter');
  await check(page, 'Back to the present');

  await tabToAndEnter(linkOf(page, `Why ${CONTRACTOR}`));
  await expect(page.getByRole('main')).toBeFocused();
  await tabToAndEnter(linkOf(page, 'Who granted it').last());
  await tabToAndEnter(linkOf(page, 'See the request'));
  await check(page, `Approved by ${DATA_OWNER}`);
  await expect(page.getByRole('main')).toContainText('This request is shown as it stands now');
});

test('the pages before signing in', async ({ empty, page }) => {
  await page.goto(empty.url);
  await check(page, 'not set up yet');
  await page.goto(empty.printedLink);
  await check(page, 'Create the first admin');
  await expect(page.getByLabel('E-mail')).toBeFocused();
  await page.keyboard.type('first@example.com');
  await tabTo(page.getByLabel('Password'));
  await page.keyboard.type(PASSWORD);
  await tabTo(page.getByRole('checkbox', { name: 'Show what I type' }));
  await page.keyboard.press('Space');
  await expect(page.getByLabel('Password')).toHaveAttribute('type', 'text');
  await tabToAndEnter(page.getByRole('button', { name: 'Create the admin' }));
  await check(page, 'How do you want to start?');
  await page.goto(empty.url);
  await check(page, 'Get started');
  await page.goto(await empty.run('invite', 'second@example.com'));
  await check(page, 'Welcome to Grantline');
});
