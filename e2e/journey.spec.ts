import type { Locator, Page } from '@playwright/test';
import { ANALYST, DATA_OWNER } from '../lib/demo/personas';
import { ADMIN, expect, PASSWORD, test } from './fixtures';
import { cellOf, openObject, openTab, railLink, treeItem, watchConsole } from './fixtures/console';
import { dialogOf, fill, press, submit } from './fixtures/forms';
import { tabToAndEnter } from './fixtures/keyboard';

const CONTRACTOR = 'contractor@example.com';
const READERS = ['analyst@example.com', 'engineer@example.com', 'intern@example.com'];
const MISSING = ['USE CATALOG on catalog retail', 'USE SCHEMA on schema retail.gold'];

async function findDailySales(page: Page) {
  await railLink(page, 'Catalog').click();
  for (const name of [/^retail/, /^gold/, /^daily_sales/]) await treeItem(page, name).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('daily_sales');
}

async function expectReaders(page: Page, readers: string[]) {
  await openTab(page, 'Effective access');
  const canRead = page.getByRole('row').filter({ has: page.getByRole('button', { name: /^SELECT for .*: Yes$/ }) });
  await expect(canRead.getByRole('rowheader')).toHaveText(readers.toSorted());
}

async function expectApprovalInHistory(page: Page) {
  await openTab(page, 'History');
  const newest = page.getByRole('tabpanel').getByRole('listitem').first();
  await expect(newest).toContainText(ADMIN);
  await expect(newest).toContainText(`Approved the request of ${CONTRACTOR}`);
  for (const grant of MISSING) await expect(newest).toContainText(`Granted ${grant} to ${CONTRACTOR}`);
}

test('from an empty installation to an approved request that outlives a restart', async ({ empty, page, newPage }) => {
  const contractor = await newPage();
  const problems = [page, contractor].map(watchConsole);

  await test.step('set up', async () => {
    await page.goto(empty.printedLink);
    await page.getByLabel('E-mail').fill(ADMIN);
    await page.getByLabel('Password').fill(PASSWORD);
    await press(page, 'Create the admin');
    await page.getByRole('link', { name: 'Import my grants' }).click();
  });

  await test.step('upload the grants and the members', async () => {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.getByText('Choose files').click()]);
    await chooser.setFiles(['examples/show-grants.csv', 'examples/members.csv']);
    await press(page, 'Import');
    await expect(page.getByText('Imported 2 files')).toBeVisible();
  });

  await test.step('see who can read the table, and why the contractor cannot', async () => {
    await findDailySales(page);
    await expectReaders(page, READERS);
    await expect(cellOf(page, CONTRACTOR, 'SELECT')).toHaveText('Blocked');
    await cellOf(page, CONTRACTOR, 'SELECT').click();
    await expect(dialogOf(page).getByRole('status', { name: 'Answer' })).toContainText(
      `Missing: ${MISSING.join(' and ')}.`,
    );
    await expect(dialogOf(page).getByRole('img', { name: 'Missing' })).toHaveCount(2);
    await submit(page, 'Close');
  });

  await test.step('the home page says what is left: invite the contractor', async () => {
    await railLink(page, 'Home').click();
    await expect(page.getByRole('region', { name: 'Get started' }).getByRole('img', { name: 'Done' })).toHaveCount(2);
    await page.keyboard.press('ControlOrMeta+k');
    await page.getByRole('combobox', { name: 'Search' }).fill('contractor');
    await page.getByRole('option', { name: CONTRACTOR }).click();
    await press(page, 'Invite');
    await submit(page, 'Create link');
    await contractor.goto(await dialogOf(page).getByRole('group', { name: 'invitation link' }).innerText());
    await submit(page, 'Done');
  });

  await test.step('the contractor signs in and asks for access', async () => {
    await contractor.getByLabel('Password').fill(PASSWORD);
    await press(contractor, 'Set password and sign in');
    await expect(contractor.getByRole('navigation', { name: 'Main' }).getByRole('link')).toHaveText([
      'Home',
      'Catalog',
      'Access',
      'Requests',
      'Principals',
      'SQL',
      'Settings',
    ]);
    await findDailySales(contractor);
    await expectReaders(contractor, []);
    await press(contractor, 'Request access');
    await expect(dialogOf(contractor).getByRole('list', { name: 'Grants to make' })).toContainText(
      /USE CATALOG.*USE SCHEMA/,
    );
    await fill(contractor, { Reason: 'The quarterly sales review' });
    await submit(contractor, 'Send request');
  });

  await test.step('approve', async () => {
    await railLink(page, 'Requests').click();
    await expect(page.getByRole('article')).toContainText('The quarterly sales review');
    await expect(railLink(page, 'Requests')).toContainText('1 waiting');
    await press(page, 'Approve');
    await expect(dialogOf(page)).toContainText('1 principal gains access');
    await submit(page, 'Approve');
    await expect(page.getByText('Nothing is waiting for you')).toBeVisible();
  });

  await test.step('the answer turns to yes, and the change is in History', async () => {
    await findDailySales(page);
    await expectReaders(page, [...READERS, CONTRACTOR]);
    await expectApprovalInHistory(page);
    expect(problems.flat()).toEqual([]);
  });

  await test.step('all of it outlives a restart', async () => {
    await empty.restart();
    await page.goto(empty.url);
    await expect(page.getByText('Nothing needs you')).toBeVisible();
    await findDailySales(page);
    await expectReaders(page, [...READERS, CONTRACTOR]);
    await expectApprovalInHistory(page);

    await contractor.reload();
    await expectReaders(contractor, [CONTRACTOR]);
    await railLink(contractor, 'Requests').click();
    await expect(contractor.getByRole('article')).toContainText('Approved');
  });
});

/** Gives the number of clicks that the browser has had from the mouse since it was last asked. */
async function countClicks(page: Page) {
  let clicks = 0;
  await page.exposeFunction('clicked', () => clicks++);
  await page.addInitScript(() => addEventListener('pointerup', () => window['clicked'](), true));
  return () => [clicks, (clicks = 0)][0];
}

test('the three everyday jobs take three clicks, two and one, or none by keyboard', async ({ demo, page, newPage }) => {
  const owner = await newPage();
  const problems = [page, owner].map(watchConsole);
  const [analystClicks, ownerClicks] = [await countClicks(page), await countClicks(owner)];
  await Promise.all([demo.signIn(page, ANALYST), demo.signIn(owner, DATA_OWNER)]);

  for (const [table, byMouse] of [
    ['sales.curated.refunds', true],
    ['sales.curated.customers', false],
  ] as const) {
    const use = (target: Locator) => (byMouse ? target.click() : tabToAndEnter(target));
    const inDialog = (on: Page, name: string) => dialogOf(on).getByRole('button', { name, exact: true });

    await openObject(page, demo, 'TABLE', table);
    await use(page.getByRole('button', { name: 'You cannot read this' }));
    await use(inDialog(page, 'Request access'));
    await expect(dialogOf(page).getByLabel('Reason')).toBeFocused();
    await page.keyboard.type('For the spring report');
    await expect(inDialog(page, 'Send request')).toBeEnabled();
    await (byMouse ? inDialog(page, 'Send request').click() : page.keyboard.press('ControlOrMeta+Enter'));
    await expect(page.getByText(`You asked for SELECT. Sent to`)).toBeVisible();
    expect(analystClicks()).toBe(byMouse ? 3 : 0);

    await owner.goto(demo.url + (byMouse ? '/requests' : '/'));
    const asked = owner.getByRole(byMouse ? 'article' : 'listitem').filter({ hasText: 'For the spring report' });
    await use(asked.getByRole('button', { name: 'Approve' }));
    await use(inDialog(owner, 'Approve'));
    await expect(owner.getByText('Request approved')).toBeVisible();
    await expect(owner.getByRole('main')).toBeFocused();
    expect(ownerClicks()).toBe(byMouse ? 2 : 0);

    await owner.keyboard.press('ControlOrMeta+k');
    await owner.keyboard.type(table);
    const shortcut = owner.getByRole('option').first().filter({ hasText: table }).getByText('Who can read');
    await expect(shortcut).toBeVisible();
    await (byMouse ? shortcut.click() : owner.keyboard.press('Shift+Enter'));
    await expect(cellOf(owner, ANALYST, 'SELECT')).toHaveText('Yes');
    await expect(owner.getByRole('radio', { name: 'Can read' })).toBeChecked();
    expect(ownerClicks()).toBe(byMouse ? 1 : 0);
  }

  await page.goto(demo.url);
  await tabToAndEnter(page.getByRole('link', { name: 'Ask to extend' }));
  await expect(page.getByLabel('Full name')).toHaveValue('sales.raw.till_receipts');
  await tabToAndEnter(page.getByRole('button', { name: 'Send request' }));
  await expect(page.getByText('Request sent')).toBeVisible();
  await railLink(page, 'Home').click();
  await expect(page.getByRole('link', { name: 'Extension requested' })).toBeVisible();
  expect(problems.flat()).toEqual([]);
});
