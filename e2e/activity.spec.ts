import { readFile } from 'node:fs/promises';
import { ADMIN, ANALYST, AUDITOR, DATA_OWNER } from '../lib/demo/personas';
import { expect, test } from './fixtures';
import { expectAccessible } from './fixtures/axe';
import { railLink, watchConsole } from './fixtures/console';

const OMAR = 'omar.haddad@example.com';
const entriesOf = (page) => page.getByRole('list', { name: 'Activity' }).locator('> li');

test('an auditor filters the log, follows an approval to its request, exports, and may not revert', async ({
  page,
  sharedDemo: demo,
}) => {
  const problems = watchConsole(page);
  await demo.signIn(page, AUDITOR);
  await page.goto(`${demo.url}/requests`);
  await railLink(page, 'Activity').click();
  await expect(entriesOf(page).last()).toBeVisible();
  await expect(page.getByText('Your view is limited')).toBeHidden();
  await expectAccessible(page);

  await page.getByRole('combobox', { name: 'Principal affected' }).fill('omar');
  await page.getByRole('option', { name: OMAR }).click();
  await page.getByRole('combobox', { name: 'Changed by' }).fill('priya');
  await page.getByRole('option', { name: DATA_OWNER }).click();
  await expect(page).toHaveURL(/actor=priya/);
  await page.reload();
  await expect(entriesOf(page)).toHaveCount(1);
  await expect(entriesOf(page)).toContainText(`Granted SELECT on table sales.curated.products to ${OMAR}, until`);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Export CSV' }).click(),
  ]);
  expect(await readFile(await download.path(), 'utf8')).toContain(',TABLE,sales.curated.products,Granted SELECT');

  await page.getByLabel('To', { exact: true }).fill('2001-01-01');
  await expect(page.getByText('No change matches these filters')).toBeVisible();
  await page.getByLabel('To', { exact: true }).fill('');
  await page.getByRole('link', { name: 'See the request' }).click();
  await expect(page.getByRole('article')).toContainText('To match adverts to what is in stock.');
  await page.goBack();
  await page.getByRole('link', { name: /^Revision/ }).click();
  await page.getByRole('button', { name: 'Revert' }).click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('Only a manager of');
  await expectAccessible(page);
  expect(problems).toEqual([]);
});

test('an analyst is told that the view is limited, and gets nothing by the API either', async ({
  page,
  sharedDemo: demo,
}) => {
  await demo.signIn(page, ANALYST);
  await page.goto(`${demo.url}/activity`);
  await expect(page.getByText('Your view is limited')).toBeVisible();
  await expect(page.getByRole('main')).not.toContainText('people.');
  await page.goto(`${demo.url}/activity/2`);
  await expect(page.getByText('There is no such revision that you can see')).toBeVisible();

  const headers = await demo.bearer(ANALYST);
  expect((await page.request.get(`${demo.url}/api/v1/changes?revision=2`, { headers })).status()).toBe(404);
  const reverting = await page.request.post(`${demo.url}/api/v1/revert`, { headers, data: { revision: 2 } });
  expect(reverting.status()).toBe(404);
});

test('an entry is reverted after its preview, in the browser, by the API and from the command line', async ({
  page,
  demo,
}) => {
  const headers = await demo.bearer(ADMIN);
  const post = (path, data) => page.request.post(`${demo.url}/api/v1/${path}`, { headers, data });
  const sql = async (text) => (await (await post('sql', { sql: text })).json()).revision;
  await sql(`CREATE GROUP visitors; ALTER GROUP visitors ADD USER \`${OMAR}\``);
  const revision = await sql('GRANT USE CATALOG ON CATALOG people TO visitors');

  await demo.signIn(page, ADMIN);
  await page.goto(`${demo.url}/activity/${revision}`);
  await page.getByRole('button', { name: 'Revert' }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('status', { name: 'Impact' })).toContainText(OMAR);
  await expectAccessible(page);

  await test.step('an impact that has changed meanwhile is shown again, and nothing is saved', async () => {
    await sql(`ALTER GROUP visitors ADD USER \`${ANALYST}\``);
    await dialog.getByRole('button', { name: 'Revert' }).click();
    await expect(dialog.getByRole('alert')).toContainText('Nothing was saved');
    await expect(dialog.getByRole('status', { name: 'Impact' })).toContainText(ANALYST);
  });
  await dialog.getByRole('button', { name: 'Revert' }).click();
  await expect(entriesOf(page).first()).toContainText(`Reverted revision ${revision}`);
  await expect(entriesOf(page).first()).toContainText('Revoked USE CATALOG on catalog people from visitors');

  const again = await post('revert', { revision });
  expect([again.status(), (await again.json()).message]).toEqual([
    409,
    expect.stringContaining(`Revision ${revision + 2} has overtaken it`),
  ]);
  expect(await demo.run('revert', `${revision + 2}`, '--dry-run')).toContain('Gaining access: 2');
  expect(await demo.run('revert', `${revision + 2}`)).toBe(`Saved as revision ${revision + 3}.`);
  expect(await demo.run('activity', '--door', 'cli', '--object', 'CATALOG people', '-n', '1')).toMatch(
    /Reverted revision \d+\n {2}Granted USE CATALOG on catalog people to visitors$/,
  );
});
