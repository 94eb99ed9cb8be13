import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { ADMIN, ANALYST, DATA_OWNER } from '@/lib/demo/personas';
import { expect, test } from './fixtures';
import { expectAccessible } from './fixtures/axe';
import { railLink } from './fixtures/console';
import { choose, dialogOf, fill, pick, press, rowsOf, submit } from './fixtures/forms';

const itemsOf = (page: Page, text: string) => rowsOf(page, 'Grants under review').filter({ hasText: text });

test('a review, from its start to its evidence', async ({ demo, page, newPage, request }) => {
  await demo.signIn(page, ADMIN);
  await page.goto(`${demo.url}/reviews`);
  await expect(rowsOf(page, 'Reviews')).toContainText(['sales.curated']);
  await expectAccessible(page);
  await press(page, 'Start a review');
  await pick(page, 'Catalog or schema', 'sales.reporting');
  await fill(page, { 'Due date': '2999-01-31' });
  await submit(page, 'Start review');
  await expect(page.getByRole('heading', { name: 'Review of schema sales.reporting' })).toBeVisible();
  const api = `${demo.url}/api/v1${new URL(page.url()).pathname}`;

  await test.step('the owner decides one by one and several at once', async () => {
    const owner = await newPage();
    await demo.signIn(owner, DATA_OWNER);
    await owner.goto(`${demo.url}/principals`);
    await railLink(owner, 'Reviews').click();
    await owner.getByRole('link', { name: 'sales.reporting' }).click();
    const targets = itemsOf(owner, 'store_targets');
    await targets.getByRole('button', { name: 'Reaches 5 people' }).click();
    await expect(dialogOf(owner).getByRole('listitem')).toHaveCount(5);
    await owner.keyboard.press('Escape');
    await targets.getByRole('button', { name: 'Revoke' }).click();
    await expect(targets).toContainText('To revoke');

    await owner.getByRole('checkbox', { name: 'Select the undecided grants' }).click();
    await expectAccessible(owner);
    await owner.getByRole('group', { name: 'Selection' }).getByRole('button', { name: 'Keep' }).click();
    await fill(owner, { Note: 'Still <b>needed</b>' });
    await submit(owner, 'Keep');
    await expect(owner.getByText('10 of 10 settled')).toBeVisible();
    await expect(itemsOf(owner, 'daily_revenue')).toContainText('Still <b>needed</b>');
    await expect(owner.getByRole('button', { name: 'Close review' })).toBeDisabled();

    await press(owner, 'Apply 1 revoke');
    await expect(dialogOf(owner)).toContainText('SELECT on table sales.reporting.store_targets for store_managers');
    await expect(dialogOf(owner)).toContainText('5 principals lose access');
    await expectAccessible(owner);
    await submit(owner, 'Revoke');
    await expect(targets).toContainText(/Revoked\s*Revision \d+/);
  });
  const check = await demo.cli('check', 'noor.rahman@example.com', 'SELECT ON TABLE sales.reporting.store_targets');
  expect(check.exitCode).toBe(1);

  await page.reload();
  await press(page, 'Close review');
  await submit(page, 'Close review');
  await expect(page.getByText(`Closed by ${ADMIN}`)).toBeVisible();
  const download = page.waitForEvent('download');
  await press(page, 'Export CSV');
  const csv = readFileSync(await (await download).path(), 'utf8');
  expect(csv).toMatch(new RegExp(`store_managers,GROUP,SELECT,,revoked,revoke,${DATA_OWNER},[\\dTZ:.-]+,,\\d+`));
  const exported = await request.get(`${api}/items?format=csv`, { headers: await demo.bearer(ADMIN) });
  expect((await exported.text()).trim()).toBe(csv.trim());
  expect((await request.get(api, { headers: await demo.bearer(ANALYST) })).status()).toBe(404);
});

test('an offboarding, which stops the leaver at once', async ({ demo, page, newPage, request }) => {
  const leaver = await newPage();
  await demo.signIn(leaver, DATA_OWNER);
  const token = await demo.bearer(DATA_OWNER);
  const dryRun = await request.post(`${demo.url}/api/v1/offboard`, {
    headers: await demo.bearer(ADMIN),
    data: { principal: DATA_OWNER, newOwner: 'sales_data_owners', dryRun: true },
  });
  expect(await dryRun.json()).toMatchObject({ groupsLeft: 1, tokensRevoked: 1, impact: { broken: [] } });

  await demo.signIn(page, ADMIN);
  await page.goto(`${demo.url}/principals/${DATA_OWNER}`);
  await choose(page, 'More actions', 'Offboard');
  const list = (name: string) => page.getByRole('list', { name }).getByRole('listitem');
  await expect(list('Groups')).toHaveText(['sales_data_owners']);
  await expect(list('Tokens')).toHaveCount(1);
  await expect(page.getByRole('button', { name: 'Offboard' })).toBeDisabled();
  const handTo = async (name: string) => {
    await page.getByRole('combobox', { name: 'New owner' }).fill(name);
    await page.getByRole('option').filter({ hasText: name }).first().click();
    await expect(page.getByRole('list', { name: 'Steps' })).toContainText(name);
  };
  await handTo('ian.mackay');
  await expect(list('Dependent views').filter({ hasText: 'top_products' })).toContainText('Would break');
  await expectAccessible(page);
  await handTo('sales_data_owners');
  await expect(page.getByText('Would break')).toHaveCount(0);
  await press(page, 'Offboard');
  await expect(page.getByText(`${DATA_OWNER} is offboarded`)).toBeVisible();
  await expect(list('Owned objects')).toHaveCount(0);
  await expect(page.getByText('Out: deactivated, with no object')).toBeVisible();
  await demo.run('check', ANALYST, 'SELECT ON VIEW sales.reporting.top_products');

  await demo.run('sql', '-e', `ALTER USER \`${DATA_OWNER}\` ACTIVATE`);
  expect((await request.get(`${demo.url}/api/v1/reviews`, { headers: token })).status()).toBe(401);
  await leaver.goto(`${demo.url}/catalog`);
  await expect(leaver).toHaveURL(/sign-in/);
});
