import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { ADMIN, ANALYST, AUDITOR } from '@/lib/demo/personas';
import { FINDING_TYPES } from '@/lib/evaluator/findings/types';
import { expect, test } from './fixtures';
import { expectAccessible } from './fixtures/axe';
import { dialogOf, fill, pick, press, submit } from './fixtures/forms';

const findingsOf = (page: Page) => page.getByRole('list', { name: 'Findings' }).locator('> li');
const act = (page: Page, text: string, name: string) =>
  findingsOf(page).filter({ hasText: text }).getByRole('button', { name }).click();

test('an admin fixes, dismisses and exports findings', async ({ demo, page }) => {
  await demo.signIn(page, ADMIN);
  await page.goto(`${demo.url}/principals`);
  await page.getByRole('link', { name: 'Findings' }).click();
  await expect(findingsOf(page).first()).toContainText('High');
  await expectAccessible(page);

  await test.step('a fix is saved only with the impact that was shown', async () => {
    await page.getByRole('radio', { name: 'Grant that does nothing' }).click();
    await act(page, 'felix.baum', 'Review fix');
    await expect(page).toHaveURL(/type=dormant-grant.*dialog=fix/);
    await page.reload();
    await expect(dialogOf(page)).toContainText('1 principal gains access');
    await expectAccessible(page);
    await demo.run('sql', '-e', 'GRANT SELECT ON TABLE sales.curated.customers TO `felix.baum@example.com`');
    await dialogOf(page).getByRole('button', { name: 'Add the USE grants' }).click();
    await expect(dialogOf(page).getByRole('alert')).toContainText('Nothing was saved');
    await expect(dialogOf(page)).toContainText('sales.curated.customers');
    await submit(page, 'Add the USE grants');
    await expect(page.getByText('No open finding matches these filters')).toBeVisible();
    await demo.run('check', 'felix.baum@example.com', 'SELECT ON TABLE sales.curated.orders');
  });

  await test.step('a new owner mends a share', async () => {
    await page.getByRole('radio', { name: 'Broken share' }).click();
    await act(page, 'basket_feed', 'Review fix');
    await pick(page, 'New owner', 'sales_data_owners');
    await expect(dialogOf(page)).toContainText('northwind_textiles');
    await submit(page, 'Change the owner');
    await expect(page.getByRole('radio', { name: 'Broken share 0' })).toBeVisible();
  });

  await test.step('a dismissal holds until the finding is worse', async () => {
    await page.goto(`${demo.url}/findings?severity=high&filter=oliver`);
    await act(page, 'oliver.grant', 'Dismiss');
    await fill(page, { 'Why is it acceptable?': 'Until the <b>corrupt</b> file is found' });
    await submit(page, 'Dismiss');
    await page.getByRole('radio', { name: 'Dismissed 1' }).click();
    await expect(findingsOf(page)).toContainText([`Dismissed by ${ADMIN}`]);
    await expectAccessible(page);
    await demo.run('sql', '--as', 'elena.varga@example.com', '-e', 'CREATE TABLE finance.ledger.payroll (id INT)');
    await page.goBack();
    await page.reload();
    await expect(findingsOf(page)).toContainText([/Worse since .* <b>corrupt<\/b>/]);
  });

  const download = page.waitForEvent('download');
  await press(page, 'Export CSV');
  const lines = readFileSync(await (await download).path(), 'utf8')
    .trim()
    .split('\n');
  expect(lines).toEqual([expect.stringContaining('key,type,severity'), expect.stringContaining('file-bypass,high')]);
});

test('an auditor only looks, and an analyst is told that the view is limited', async ({
  sharedDemo,
  page,
  newPage,
}) => {
  await sharedDemo.signIn(page, AUDITOR);
  await page.goto(`${sharedDemo.url}/findings?type=open-data`);
  for (const name of ['Dismiss', 'Review fix'])
    await expect(findingsOf(page).getByRole('button', { name })).toBeDisabled();

  const analyst = await newPage();
  await sharedDemo.signIn(analyst, ANALYST);
  await analyst.goto(`${sharedDemo.url}/findings`);
  await expect(analyst.getByText('Your view is limited')).toBeVisible();
  await expect(analyst.getByText('No open findings in your view')).toBeVisible();
});

test('the API and the command line list, dismiss, restore and fix', async ({ demo, request }) => {
  const headers = await demo.bearer(ADMIN);
  const url = `${demo.url}/api/v1/findings`;
  const get = async (path: string) => (await request.get(url + path, { headers })).json();
  const post = (path: string, data = {}) => request.post(url + path, { headers, data });
  const { items } = JSON.parse(await demo.run('findings', '--json'));
  expect(new Set(items.map(({ type }) => type))).toEqual(new Set(FINDING_TYPES));
  expect(await get('?limit=1')).toMatchObject({ total: items.length, items: [items[0]], limited: false });

  const { key } = items.find(({ type }) => type === 'redundant-grant');
  expect((await post(`/${key}/dismiss`, { reason: '' })).status()).toBe(400);
  await demo.run('findings', 'dismiss', key, '--reason', 'Nina changes team soon');
  expect(await get(`/${key}`)).toMatchObject({ status: 'dismissed', dismissal: { by: ADMIN } });
  expect(await (await post(`/${key}/restore`)).json()).toMatchObject({ status: 'open' });
  expect(await demo.run('findings', 'fix', key, 'remove', '--dry-run')).toContain('Losing access: 0');
  expect(await (await post(`/${key}/fix`, { fix: 'remove' })).json()).toMatchObject({ changes: 1 });
  expect(await get(`/${key}`)).toMatchObject({ error_code: 'NOT_FOUND' });
});
