import { readFile, writeFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import writeWorkbook from 'write-excel-file/node';
import { ADMIN, expect, test, type Installation } from './fixtures';
import { expectAccessible } from './fixtures/axe';

const RETAIL = ['examples/show-grants.csv', 'examples/members.csv'];
const READERS = ['who-can', 'SELECT ON TABLE retail.gold.daily_sales'];

async function openImport(grantline: Installation, page: Page, email = ADMIN) {
  await grantline.signIn(page, email);
  await page.goto(`${grantline.url}/import`);
}

const picker = (page: Page) => page.getByLabel('Choose files');
const importButton = (page: Page) => page.getByRole('button', { name: 'Import', exact: true });
const alert = (page: Page) => page.getByRole('main').getByRole('alert');
const csv = (name: string, text: string) => ({ name, mimeType: 'text/csv', buffer: Buffer.from(text) });

test('files are previewed, then imported, and a repeat has nothing to add', async ({ grantline, page }) => {
  await openImport(grantline, page);
  await picker(page).setInputFiles(RETAIL);
  await expect(page.getByRole('list', { name: 'Files' }).getByRole('listitem')).toHaveText([
    /show-grants\.csv.*SHOW GRANTS output, 13 rows/,
    /members\.csv.*group members, 4 rows/,
  ]);
  const grants = page.getByRole('group', { name: 'Grants' });
  await grants.getByText('11 added').click();
  await expect(grants.getByText('SELECT for contractor@example.com')).toBeVisible();
  await expect(page.getByText(/Unrecognised privileges.*READ SEMANTIC GRAPH/)).toBeVisible();
  await expectAccessible(page);
  expect((await grantline.cli(...READERS)).exitCode).toBe(2);

  await importButton(page).click();
  await expect(page.getByText('Imported 2 files')).toBeVisible();
  expect(await grantline.run(...READERS)).toBe('analyst@example.com\nengineer@example.com\nintern@example.com');
  await expect(page.getByRole('link', { name: 'Open the catalog' })).toHaveAttribute('href', '/catalog');

  await page.getByRole('button', { name: 'Import more' }).click();
  await picker(page).setInputFiles(RETAIL);
  await expect(page.getByText('The files hold nothing new.')).toBeVisible();
  await expect(importButton(page)).toBeDisabled();
});

test('a bad file names its line, and a mended one takes its place when dropped', async ({ grantline, page }) => {
  await openImport(grantline, page);
  await picker(page).setInputFiles(csv('teams.csv', 'group,member\na,ann@example.com\n,bob@example.com'));
  await expect(alert(page)).toHaveText('teams.csv: The column group is empty. (line 3)');
  await expect(importButton(page)).toBeHidden();

  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['group;member\na;ann@example.com'], 'teams.csv'));
    return transfer;
  });
  await page.getByText('or drop them here').dispatchEvent('drop', { dataTransfer });
  await expect(page.getByRole('list', { name: 'Files' })).toHaveText(/^teams\.csv\s*group members, 1 row$/);
  await expect(alert(page)).toBeHidden();
});

test('a notebook takes parameters, and a stale preview must be made again', async ({ grantline, page }) => {
  await openImport(grantline, page);
  await picker(page).setInputFiles('examples/notebook.sql');
  await page.getByLabel('Name', { exact: true }).fill('catalog');
  await page.getByLabel('Value', { exact: true }).fill('fleet_prod');
  await page.getByRole('heading', { name: 'Parameters' }).click();
  await expect(page.getByRole('group', { name: 'Objects' })).toContainText('fleet_prod.silver.trips');
  await expect(page.getByText('line 21: Skipped INSERT INTO')).toBeVisible();

  await grantline.run('import', 'examples/members.csv');
  await importButton(page).click();
  await expect(alert(page)).toContainText('has changed since the preview');
  await expect(page.getByRole('status', { name: 'Impact' })).toContainText('1 principal gains access');
  await importButton(page).click();
  await expect(page.getByText('Imported 1 file')).toBeVisible();
  expect((await grantline.cli('check', 'fleet-readers', 'SELECT ON TABLE fleet_prod.silver.trips')).exitCode).toBe(0);
});

test('someone who may not import is told why, and an upload of theirs is refused', async ({ grantline, page }) => {
  await openImport(grantline, page, 'ann@example.com');
  await expect(page.getByText('Importing is for a metastore admin who is also an account admin.')).toBeVisible();
  await expect(picker(page)).toHaveCount(0);

  const multipart = { file: csv('teams.csv', 'group,member\na,ann@example.com'), previewed: '2' };
  const upload = (headers = {}) => page.request.post(`${grantline.url}/api/console/import`, { multipart, headers });
  expect((await upload({ 'x-requested-with': 'fetch' })).status()).toBe(403);

  // A form on another site cannot send that header.
  await grantline.signIn(page, ADMIN);
  expect(await (await upload()).json()).toMatchObject({ message: expect.stringContaining('X-Requested-With') });
});

test('removing what the files lack lists every loss first, here and on the command line', async ({
  grantline,
  page,
}, info) => {
  const listing = (...groups: string[]) =>
    ['Principal,ActionType,ObjectType,ObjectKey', ...groups.map((name) => `${name},SELECT,TABLE,c.s.t`)].join('\n');
  const [all, few] = [info.outputPath('all.csv'), info.outputPath('few.xlsx')];
  await writeFile(all, listing(...Array.from({ length: 41 }, (_, index) => `team${index}`)));
  await writeWorkbook(
    listing('team0')
      .split('\n')
      .map((row) => row.split(',')),
  ).toFile(few);
  await grantline.run('import', all);

  const refused = await grantline.cli('import', few, '--prune');
  expect(refused.exitCode).toBe(2);
  expect(refused.stdout.match(/grant, table c\.s\.t: SELECT for team\d+/g)).toHaveLength(40);

  await openImport(grantline, page);
  await picker(page).setInputFiles(few);
  await expect(page.getByText('The files hold nothing new.')).toBeVisible();
  await page.getByRole('checkbox', { name: 'Also remove what the files lack' }).click();
  const losses = page.getByRole('table', { name: 'Losses' });
  await expect(losses.getByRole('row')).toHaveCount(16);
  for (let turn = 0; turn < 2; turn++) await page.getByRole('button', { name: 'Later losses' }).click();
  await expect(page.getByText('31 to 40 of 40')).toBeVisible();
  await page.getByLabel('Filter losses').fill('team17');
  await expect(losses.getByRole('row').last()).toHaveText(/Grant.*c\.s\.t.*SELECT for team17/);
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export losses' }).click();
  expect((await readFile(await (await download).path(), 'utf8')).trim().split('\n')).toHaveLength(41);

  await importButton(page).click();
  await expect(page.getByText('Imported 1 file, with 40 changes')).toBeVisible();
  await grantline.run('import', all);
  expect(await grantline.run('import', few, '--prune', '--yes')).toMatch(/^Lost \(40\):[^]*Saved 40 changes/);
});

test('a large import shows its progress, and cancelling it saves nothing', async ({ grantline, page }) => {
  const rows = Array.from({ length: 30_000 }, (_, index) => `team${index % 100},user${index % 301}@example.com`);
  await openImport(grantline, page);
  await picker(page).setInputFiles(csv('teams.csv', ['group,member', ...rows].join('\n')));
  await importButton(page).click();
  await page.getByRole('progressbar', { name: /Reading|Working out/ }).waitFor();
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(alert(page)).toContainText('Cancelled');
  await expect(page.getByRole('group', { name: 'Memberships' })).toContainText('30,000 added');
  expect(await grantline.run('import', 'examples/members.csv')).toContain('as revision 2.');
});
