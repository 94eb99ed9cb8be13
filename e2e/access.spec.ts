import { readFileSync } from 'node:fs';
import type { Locator, Page } from '@playwright/test';
import { checkHref } from '@/components/answers/hrefs';
import { ADMIN, expect, type Installation, test } from './fixtures';
import { expectAccessible } from './fixtures/axe';
import { cellOf, openObject, openTab, railLink, treeItem } from './fixtures/console';
import { dialogOf, pick, press, rowsOf, submit } from './fixtures/forms';

const [ANA, BO, CY] = ['ana', 'bo', 'cy'].map((login) => `${login}@example.com`);
const ORDERS = 'shop.sales.orders';
const SHOP = `
  CREATE USER \`${ANA}\`; CREATE USER \`${BO}\`; CREATE USER \`${CY}\`;
  CREATE GROUP readers; ALTER GROUP readers ADD USER \`${BO}\`;
  CREATE CATALOG shop; CREATE CATALOG secrets; CREATE SCHEMA shop.sales;
  CREATE TABLE ${ORDERS} (id INT); CREATE VIEW shop.sales.totals AS SELECT count(*) FROM ${ORDERS};
  GRANT USE CATALOG, USE SCHEMA, SELECT ON CATALOG shop TO readers;
  GRANT USE CATALOG, BROWSE ON CATALOG shop TO \`${ANA}\`;
  GRANT USE CATALOG, USE SCHEMA ON CATALOG shop TO \`${CY}\`; GRANT SELECT ON VIEW shop.sales.totals TO \`${CY}\``;

const answerOf = (page: Page) => page.getByRole('status', { name: 'Answer' });
const impactOf = (page: Page) => page.getByRole('status', { name: 'Impact' });
const bannerOf = (page: Page) => page.getByRole('region', { name: 'Read-only view' });

async function openShop(grantline: Installation, page: Page) {
  await grantline.run('sql', '-e', SHOP);
  await grantline.signIn(page, ADMIN);
}

async function ask(page: Page, label: string, name: string) {
  await page.getByRole('combobox', { name: label, exact: true }).fill(name);
  await page.getByRole('listbox').getByRole('option').filter({ hasText: name }).first().click();
}

/** The lines of the CSV that the first such button within gives. */
async function exported(page: Page, within: Locator) {
  const download = page.waitForEvent('download');
  await within.getByRole('button', { name: 'Export CSV' }).first().click();
  return readFileSync(await (await download).path(), 'utf8')
    .trim()
    .split('\n');
}

test('why not, from a pasted error', async ({ grantline, page }) => {
  await openShop(grantline, page);
  await page.goto(`${grantline.url}/catalog`);
  await railLink(page, 'Access').click();

  await test.step('a pasted error fills in the question, and a no lists all that is missing', async () => {
    await ask(page, 'Principal', ANA);
    const box = page.getByLabel('Or paste a Databricks error');
    await box.fill('Connection refused');
    await expect(page.getByText('This names no privilege and object.')).toBeVisible();
    await box.fill(`[INSUFFICIENT_PERMISSIONS] User does not have SELECT on Table '${ORDERS}'. SQLSTATE: 42501`);
    await expect(page).toHaveURL(/name=shop.sales.orders/);
    await page.reload();
    await expect(answerOf(page)).toContainText(/^No/);
    await expect(page.getByRole('img', { name: 'Missing' })).toContainText([/USE SCHEMA/, /SELECT/]);
  });
});

test('the smallest fix, and its reverse', async ({ grantline, page }) => {
  await openShop(grantline, page);
  await page.goto(grantline.url + checkHref({ kind: 'TABLE', name: ORDERS }, 'SELECT', ANA));

  await test.step('the fix names the grants, who may make them and the group that would do', async () => {
    await expect(rowsOf(page, 'Missing grants')).toContainText([/USE SCHEMA.*admin@/, /SELECT.*admin@/]);
    await expect(page.getByRole('group', { name: 'SQL' })).toContainText(`GRANT SELECT ON TABLE ${ORDERS}`);
    await expect(rowsOf(page, 'Groups that would do')).toContainText(['readers']);
    await expectAccessible(page);
    await press(page, 'Review: Join readers');
    await expect(impactOf(page)).toContainText('1 principal gains access');
    await submit(page, 'Add');
    await expect(page.getByRole('img', { name: /readers/ }).first()).toBeVisible();
  });

  await test.step('a yes lists the ways to take it away, and whom else each hits', async () => {
    const ways = rowsOf(page, 'Ways to take it away');
    await expect(ways.first()).toContainText(/Remove ana.* from group readers.*Nobody else/);
    await expect(ways.filter({ hasText: 'Revoke SELECT' })).toContainText(BO);
    await expectAccessible(page);
    await ways.first().getByRole('button').click();
    await submit(page, 'Take away');
    await expect(answerOf(page)).toContainText(/^No/);
    await press(page, 'Review and grant');
    await submit(page, 'Grant');
    await expect(answerOf(page)).toContainText(/^Yes/);
  });
});

test('who can, what can, and the view of someone else', async ({ grantline, page, newPage }) => {
  await openShop(grantline, page);
  const main = page.getByRole('main');

  await test.step('indirect readers are listed apart', async () => {
    await openObject(page, grantline, 'TABLE', ORDERS, { tab: 'access' });
    await expect(rowsOf(page, 'Indirect access')).toContainText([/cy@.*view shop.sales.totals/]);
    expect(await exported(page, main)).toContainEqual(expect.stringMatching(/^bo@example.com,USER,allowed/));
    await expectAccessible(page);
    await cellOf(page, BO, 'SELECT').click();
    await page.getByRole('link', { name: 'Ways to take it away' }).click();
    await expect(page.getByRole('heading', { name: 'Ways to take it away' })).toBeVisible();
  });

  await test.step('reach, grants and a comparison', async () => {
    await openTab(page, 'Reach');
    await expect(rowsOf(page, 'Objects reached')).toContainText([ORDERS, 'shop.sales.totals']);
    await page.getByRole('radio', { name: 'Grants' }).click();
    await expect(rowsOf(page, 'Grants held').filter({ hasText: 'shop' })).toContainText('readers');
    await openTab(page, 'Compare');
    await ask(page, 'Compared with', CY);
    await expect(rowsOf(page, 'Comparison')).toHaveText([`${ORDERS}YesNo`]);
    await expectAccessible(page);
  });

  await test.step('viewing as someone shows their console, and changes nothing', async () => {
    await page.getByRole('button', { name: `Account: ${ADMIN}` }).click();
    await page.getByRole('menuitem', { name: 'View as' }).click();
    await pick(page, 'User or service principal', CY);
    await submit(page, 'View');
    await expect(bannerOf(page)).toContainText(`Viewing as ${CY}, read-only. You are signed in as ${ADMIN}.`);
    await railLink(page, 'Access').click();
    await expect(page.getByRole('tab', { name: 'My access', selected: true })).toBeVisible();
    expect(await exported(page, main)).toEqual(['kind,name', 'VIEW,shop.sales.totals']);
    await page.getByRole('link', { name: 'shop.sales.totals', exact: true }).click();
    await expect(treeItem(page, 'shop')).toBeVisible();
    await expect(treeItem(page, 'secrets')).toBeHidden();
    await expect(main.getByRole('button', { name: 'Request access' })).toBeDisabled();
    await expectAccessible(page);
    await railLink(page, 'SQL').click();
    await expect(main).toContainText('This page works only as yourself');
    await bannerOf(page).getByRole('button', { name: 'Back to my own view' }).click();
    await expect(page.getByRole('textbox', { name: 'SQL script' })).toBeVisible();
  });

  await test.step('someone narrow can request their own no, and cannot view as another', async () => {
    const ana = await newPage();
    await grantline.signIn(ana, ANA);
    await ana.goto(`${grantline.url}/access?as=${BO}`);
    await expect(ana.getByRole('main').getByRole('alert')).toContainText('Only the metastore admin');
    await ana.goto(`${grantline.url}/access?tab=check&kind=TABLE&name=${ORDERS}`);
    await press(ana, 'Request access');
    await expect(dialogOf(ana)).toContainText(ORDERS);
  });
});

test('what if: the impact comes first, and a stale one saves nothing', async ({ grantline, page, request }) => {
  await openShop(grantline, page);
  const revoke = 'REVOKE SELECT ON CATALOG shop FROM readers';
  const lost = (name: string) => `${name},loses,SELECT,TABLE,${ORDERS}`;

  await test.step('the command line and the API give the detail', async () => {
    const lines = (await grantline.run('sql', '--dry-run', '--csv', '-e', revoke)).split('\n');
    expect(lines).toContain(lost(BO));
    const headers = await grantline.bearer(ADMIN);
    const detailOf = async (paging: object) => {
      const data = { sql: revoke, dryRun: true, ...paging };
      return (await (await request.post(`${grantline.url}/api/v1/sql`, { headers, data })).json()).impact.detail;
    };
    const first = await detailOf({ limit: 1 });
    const rest = await detailOf({ cursor: first.next });
    expect([...first.items, ...rest.items].map(({ name }) => name)).toEqual(
      lines.slice(1).map((line) => line.split(',')[4]),
    );
  });

  await test.step('Run stops at the impact of a script', async () => {
    await page.goto(`${grantline.url}/sql`);
    await page.getByRole('textbox', { name: 'SQL script' }).fill(revoke);
    await press(page, 'Run');
    await expect(impactOf(page)).toContainText('1 principal loses access');
    await expect(page.getByText('Nothing is saved yet.')).toBeVisible();
  });

  await openObject(page, grantline, 'CATALOG', 'shop', { tab: 'permissions', dialog: 'revoke', subject: 'readers' });
  await expect(impactOf(page)).toContainText('1 principal loses access');
  await grantline.run('sql', '-e', `ALTER GROUP readers ADD USER \`${ANA}\``);
  await dialogOf(page).getByRole('button', { name: 'Revoke', exact: true }).click();
  await expect(dialogOf(page).getByRole('alert')).toContainText('Nothing was saved');
  await expect(impactOf(page)).toContainText('2 principals lose access');

  await page.getByText('Every person, privilege and object').click();
  await expect(rowsOf(page, 'Changes in access').filter({ hasText: ORDERS })).toContainText([ANA, BO]);
  expect(await exported(page, dialogOf(page))).toEqual(expect.arrayContaining([lost(ANA), lost(BO)]));
  await expectAccessible(page);
  await submit(page, 'Revoke');
  expect((await grantline.cli('check', BO, `SELECT ON TABLE ${ORDERS}`)).exitCode).toBe(1);
});

test('back then', async ({ grantline, page }) => {
  await openShop(grantline, page);
  const main = page.getByRole('main');
  const then = new Date().toISOString();
  await grantline.run('sql', '-e', `ALTER GROUP readers DROP USER \`${BO}\`; DROP VIEW shop.sales.totals`);

  await test.step('the past has its own tree and answers, and is read-only', async () => {
    await openObject(page, grantline, 'TABLE', ORDERS, { tab: 'access', at: then });
    await expect(cellOf(page, BO, 'SELECT')).toHaveText('Yes');
    await expect(page.getByRole('tab')).toHaveText(['Permissions', 'Effective access']);
    await expectAccessible(page);
    await treeItem(page, 'totals').click();
    await expect(page.getByRole('heading', { name: 'totals' })).toBeVisible();
    await openTab(page, 'Permissions');
    await expect(rowsOf(page, 'Grants').filter({ hasText: CY })).toContainText('SELECT');
    await main.getByRole('button', { name: 'Grant', exact: true }).hover();
    await expect(page.getByRole('tooltip')).toHaveText('Nothing can be changed while you look at another time.');
    expect(await exported(page, main)).toContainEqual(expect.stringContaining(CY));
  });

  await test.step('who could read it, and who had granted that', async () => {
    await page.goto(`${grantline.url}/access?tab=who-can&at=${then}`);
    await ask(page, 'Object', ORDERS);
    await main.getByRole('link', { name: `Why ${BO}` }).click();
    await main.getByRole('link', { name: 'Who granted it' }).last().click();
    await expect(page.getByRole('list', { name: 'Activity' })).toContainText(/Granted SELECT on .* to readers/);
    await main.getByRole('button', { name: 'Clear filters' }).click();
    await expect(main.getByRole('link', { name: /^Revision/ })).toHaveText(['Revision 2', 'Revision 1']);
  });

  await test.step('a page that knows only the present says so', async () => {
    await railLink(page, 'Principals').click();
    await expect(main).toContainText('This page shows only the present');
    await bannerOf(page).getByRole('button', { name: 'Back to the present' }).click();
    await expect(main).toContainText(CY);
  });

  await test.step('before the facts there is no record', async () => {
    await page.goto(`${grantline.url}/access?tab=reach&principal=${BO}`);
    await expect(main).toContainText('No object for SELECT');
    await page.getByRole('button', { name: 'Look at another time' }).click();
    await page.getByLabel('When', { exact: true }).fill('2020-03-31');
    await submit(page, 'Look');
    await expect(bannerOf(page)).toContainText('Mar 31, 2020, 11:59 PM');
    await expect(main.getByText('No record', { exact: true })).toBeVisible();
  });

  await test.step('the difference between then and now', async () => {
    await page.goto(`${grantline.url}/access?tab=changes&from=${then}`);
    await ask(page, 'Object', ORDERS);
    await expect(rowsOf(page, 'Changes in access')).toHaveText([`${BO}Lost SELECT${ORDERS}`]);
    await expectAccessible(page);
  });
});
