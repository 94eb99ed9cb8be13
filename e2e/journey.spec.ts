import type { Page } from '@playwright/test';
import { ADMIN, expect, PASSWORD, test } from './fixtures';
import { cellOf, openTab, railLink, treeItem, watchConsole } from './fixtures/console';
import { dialogOf, fill, press, submit } from './fixtures/forms';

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

  await test.step('invite the contractor', async () => {
    await railLink(page, 'Principals').click();
    await page.getByRole('link', { name: CONTRACTOR }).click();
    await press(page, 'Invite');
    await submit(page, 'Create link');
    await contractor.goto(await dialogOf(page).getByRole('group', { name: 'invitation link' }).innerText());
    await submit(page, 'Done');
  });

  await test.step('the contractor signs in and asks for access', async () => {
    await contractor.getByLabel('Password').fill(PASSWORD);
    await press(contractor, 'Set password and sign in');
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
    await findDailySales(page);
    await expectReaders(page, [...READERS, CONTRACTOR]);
    await expectApprovalInHistory(page);

    await contractor.reload();
    await expectReaders(contractor, [CONTRACTOR]);
    await railLink(contractor, 'Requests').click();
    await openTab(contractor, 'My requests');
    await expect(contractor.getByRole('article')).toContainText('Approved');
  });
});
