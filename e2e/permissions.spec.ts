import { ADMIN, expect, test } from './fixtures';
import { cellOf, openObject, openTab } from './fixtures/console';
import { dialogOf, fill, pick, press, rowsOf, submit } from './fixtures/forms';

const TABLE = 'retail.gold.daily_sales';
const CONTRACTOR = 'contractor@example.com';

test.beforeEach(async ({ grantline, page }) => {
  await grantline.run('import', 'examples/show-grants.csv', 'examples/members.csv');
  await grantline.signIn(page, ADMIN);
});

test('grants are listed with their source, and can be filtered', async ({ grantline, page }) => {
  await openObject(page, grantline, 'TABLE', TABLE, { tab: 'permissions' });
  await page.getByRole('searchbox', { name: 'Filter principals' }).fill('nobody');
  await expect(page.getByText('Nothing matches “nobody”')).toBeVisible();
  await page.getByRole('searchbox', { name: 'Filter principals' }).fill('analysts');
  await expect(page).toHaveURL(/filter=analysts/);
  await page.reload();
  await expect(rowsOf(page, 'Grants')).toHaveText([/analysts.*SELECT.*from\s*retail\.gold/]);

  await rowsOf(page, 'Grants').getByRole('link', { name: 'retail.gold' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('gold');
  await expect(rowsOf(page, 'Grants').filter({ hasText: 'analysts' })).toContainText(
    /READ SEMANTIC GRAPH\s*unrecognised/,
  );
});

test('a grant to two principals on two tables, with an end and the missing USE privileges', async ({
  grantline,
  page,
}) => {
  await grantline.run('sql', '-e', 'CREATE USER `ana@example.com`; CREATE USER `bo@example.com`');
  await openObject(page, grantline, 'TABLE', TABLE, { tab: 'permissions' });
  await press(page, 'Grant');
  const dialog = dialogOf(page);
  for (const name of ['ana@example.com', 'bo@example.com']) await pick(page, 'Principals', name);
  await pick(page, 'Objects', 'retail.bronze.raw-orders');
  await dialog.getByRole('button', { name: 'Data reader' }).click();
  await fill(page, { 'Last day': '2099-03-31', Reason: 'For the audit' });
  await expect(dialog).toContainText('Nobody gains or loses access');

  await dialog.getByRole('checkbox', { name: 'Also grant what is missing' }).check();
  await expect(dialog).toContainText('2 principals gain access');
  await expect(dialog.getByRole('group', { name: 'SQL' })).toContainText(
    'GRANT SELECT ON TABLE retail.bronze.`raw-orders` TO `bo@example.com`',
  );
  await submit(page, 'Grant');

  await expect(rowsOf(page, 'Grants').filter({ hasText: 'ana@' })).toContainText(/SELECT\s*until Mar 31, 2099/);
  for (const name of ['ana@example.com', 'bo@example.com']) {
    expect((await grantline.run('reach', name, 'SELECT')).split('\n')).toEqual(['retail.bronze.raw-orders', TABLE]);
  }
  await openTab(page, 'History');
  await expect(page.getByRole('tabpanel').getByRole('listitem').first()).toContainText('For the audit');
});

test('a refused grant says why, and keeps what was typed', async ({ grantline, page }) => {
  await openObject(page, grantline, 'TABLE', TABLE, { dialog: 'grant' });
  await pick(page, 'Principals', 'interns');
  await dialogOf(page).getByRole('checkbox', { name: 'MODIFY' }).check();
  await fill(page, { 'Last day': '2001-01-01' });
  await expect(dialogOf(page).getByRole('alert')).toContainText(/past|future/);
  await expect(dialogOf(page).getByRole('button', { name: 'Grant', exact: true })).toBeDisabled();
  await expect(dialogOf(page).getByRole('checkbox', { name: 'MODIFY' })).toBeChecked();
});

test('a revoke says who loses what, and takes an inherited grant only when it is picked', async ({
  grantline,
  page,
}) => {
  await openObject(page, grantline, 'TABLE', TABLE, { tab: 'permissions' });
  await press(page, 'Revoke from analysts');
  const select = dialogOf(page).getByRole('checkbox', { name: 'SELECT' });
  await expect(select).not.toBeChecked();
  await select.check();
  await expect(dialogOf(page).getByRole('status', { name: 'Impact' })).toContainText(
    /2 principals lose access.*analyst@.*intern@/,
  );
  await submit(page, 'Revoke');
  expect(await grantline.run('who-can', `SELECT ON TABLE ${TABLE}`)).toBe('engineer@example.com');
  await expect(page.getByRole('button', { name: 'Revoke from analysts' })).toBeHidden();

  await grantline.run('sql', '-e', `GRANT SELECT, MODIFY ON TABLE ${TABLE} TO interns`);
  await page.reload();
  await page.getByRole('checkbox', { name: 'Select all shown' }).check();
  await press(page, 'Revoke from 2');
  await expect(dialogOf(page).getByRole('group', { name: 'SQL' })).toContainText(/contractor@[^]*interns/);
  await submit(page, 'Revoke');
  await expect(rowsOf(page, 'Grants')).toHaveText([/Data-Eng.*from/]);
});

test('a change whose impact is no longer the one shown is refused, and shows the new one', async ({
  grantline,
  page,
}) => {
  await openObject(page, grantline, 'SCHEMA', 'retail.gold', { dialog: 'revoke', subject: 'analysts' });
  await expect(dialogOf(page)).toContainText('2 principals lose access');
  await grantline.run('sql', '-e', `ALTER GROUP interns ADD USER \`${CONTRACTOR}\``);
  await dialogOf(page).getByRole('button', { name: 'Revoke', exact: true }).click();
  await expect(dialogOf(page).getByRole('alert')).toContainText('Nothing was saved');
  await expect(dialogOf(page)).toContainText('3 principals lose access');
  await submit(page, 'Revoke');
  expect(await grantline.run('who-can', `SELECT ON TABLE ${TABLE}`)).toBe('engineer@example.com');
});

test('changing the owner', async ({ grantline, page }) => {
  await openObject(page, grantline, 'TABLE', TABLE, { tab: 'access' });
  await expect(cellOf(page, 'intern@example.com', 'MODIFY')).toHaveAccessibleName(/No$/);
  await press(page, 'Change owner');
  // Each Enter comes early: the first picks once the list is there, and the second must not save unseen.
  await dialogOf(page).getByRole('combobox').fill('interns');
  let release: () => void;
  const held = new Promise<void>((resolve) => (release = resolve));
  await page.route('**/catalog/table/**', (route) => held.then(() => route.continue()));
  await page.keyboard.press('Enter');
  await expect(dialogOf(page).getByRole('button', { name: 'Remove interns' })).toBeVisible();
  await dialogOf(page).getByLabel('Reason').press('Enter');
  await expect(dialogOf(page)).toContainText('Not saved yet. Waiting for the preview');
  release();
  await expect(dialogOf(page)).toContainText(/1 principal gains access[^]*Not saved yet. Look over the preview/);
  await submit(page, 'Change owner');
  await expect(cellOf(page, 'intern@example.com', 'MODIFY')).toHaveText('Yes');
  await openTab(page, 'History');
  await expect(page.getByRole('tabpanel')).toContainText(/Changed the owner .* to interns/);
});

test('an explanation has an address, draws the route, and is fixed in one click', async ({ grantline, page }) => {
  await openObject(page, grantline, 'TABLE', TABLE, { tab: 'access' });
  await cellOf(page, 'intern@example.com', 'SELECT').click();
  await expect(page).toHaveURL(/dialog=why/);
  await page.reload();
  await expect(dialogOf(page).getByRole('img', { name: /has SELECT on schema retail\.gold/ })).toHaveText(
    /intern@example\.com.*interns.*analysts.*SELECT.*gold.*daily_sales/,
  );

  await pick(page, 'Principal', CONTRACTOR);
  const answer = dialogOf(page).getByRole('status', { name: 'Answer' });
  await expect(answer).toContainText(`${CONTRACTOR} cannot`);
  await dialogOf(page).getByRole('button', { name: 'Grant what is missing' }).click();
  await expect(answer).toContainText(`${CONTRACTOR} can use`);

  await page.goBack();
  await expect(dialogOf(page)).toBeHidden();
  await expect(cellOf(page, CONTRACTOR, 'SELECT')).toHaveText('Yes');
  await cellOf(page, CONTRACTOR, 'SELECT').press('ArrowRight');
  await expect(cellOf(page, CONTRACTOR, 'MODIFY')).toBeFocused();

  await page.getByRole('radio', { name: 'Can read' }).click();
  await expect(rowsOf(page, 'Effective access').filter({ hasText: 'intern@' })).toHaveText(
    /Yes.*interns.*analysts.*SELECT.*gold/,
  );
});

test('a share is granted to recipients, and revoked from them', async ({ grantline, page }) => {
  await grantline.run(
    'sql',
    '-e',
    'CREATE TABLE main.default.t (id INT); CREATE SHARE figures; ALTER SHARE figures ADD TABLE main.default.t; CREATE RECIPIENT acme',
  );
  await openObject(page, grantline, 'SHARE', 'figures', { tab: 'permissions', dialog: 'grant' });
  await pick(page, 'Recipients', 'acme');
  await expect(dialogOf(page)).toContainText('1 recipient gains access');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(rowsOf(page, 'Grants')).toHaveText([/acme.*SELECT/]);
  await press(page, 'Revoke from acme');
  await expect(dialogOf(page)).toContainText('1 recipient loses access');
  await expect(dialogOf(page).getByRole('group', { name: 'SQL' })).toContainText('FROM RECIPIENT acme');
  await submit(page, 'Revoke');
  await expect(page.getByText('Nothing is granted here')).toBeVisible();
});

test('a failed fetch is never drawn as an empty list', async ({ grantline, page }) => {
  await page.route('**/api/console/effectiveAccess*', (route) => route.abort());
  await openObject(page, grantline, 'TABLE', TABLE, { tab: 'access' });
  await expect(page.getByRole('tabpanel').getByRole('alert')).toContainText('Grantline did not answer');
  await page.unrouteAll();
  await press(page, 'Try again');
  await expect(cellOf(page, CONTRACTOR, 'SELECT')).toHaveText('Blocked');
});
