import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { ANALYST, ADMIN as DEMO_ADMIN } from '../lib/demo/personas';
import { ADMIN, expect, PASSWORD, test } from './fixtures';
import { cellOf, openObject, openTab, railLink, treeItem, watchConsole } from './fixtures/console';
import { dialogOf, press, rowsOf } from './fixtures/forms';

const heading = (page: Page) => page.getByRole('heading', { level: 1 });

async function search(page: Page, text: string) {
  await expect(page.getByRole('treeitem').first()).toBeAttached();
  await page.keyboard.press('ControlOrMeta+k');
  await dialogOf(page).getByRole('combobox').fill(text);
}

test('the tree works by keyboard', async ({ sharedDemo, page }) => {
  await sharedDemo.signIn(page, DEMO_ADMIN);
  await page.goto(`${sharedDemo.url}/catalog`);
  const tree = page.getByRole('tree');
  const pressTo = async (key: string, name: string) => {
    await expect(treeItem(page, name)).toBeVisible();
    await tree.press(key);
    await expect(tree).toHaveAttribute('aria-activedescendant', await treeItem(page, name).getAttribute('id'));
  };

  await pressTo('ArrowDown', 'Catalogs');
  await pressTo('s', 'sales');
  await pressTo('ArrowRight', 'sales');
  await pressTo('ArrowRight', 'curated');
  await pressTo('ArrowRight', 'curated');
  await pressTo('ArrowDown', 'customers');
  await tree.press('Enter');
  await expect(heading(page)).toHaveText('customers');
  await expect(treeItem(page, 'customers')).toHaveAttribute('aria-selected', 'true');
  await expect(tree).toBeFocused();

  await pressTo('ArrowLeft', 'curated');
  await pressTo('ArrowLeft', 'curated');
  await expect(treeItem(page, 'customers')).toBeHidden();
  await pressTo('End', 'Sharing');
  await pressTo('Home', 'Metastore');
  await tree.press('Enter');
  await expect(heading(page)).toHaveText('Metastore');
});

test('a schema of 1,500 tables: the tree opens to the last, pages, and is filtered', async ({ grantline, page }) => {
  const script = join(grantline.folder, 'tables.sql');
  const names = Array.from({ length: 1500 }, (_, index) => `sales_${String(index).padStart(4, '0')}`);
  writeFileSync(script, names.map((name) => `CREATE TABLE main.default.${name} (id INT);`).join('\n'));
  await grantline.run('sql', script);
  await grantline.signIn(page, ADMIN);

  await openObject(page, grantline, 'TABLE', 'main.default.sales_1499');
  await expect(treeItem(page, 'sales_1499')).toBeInViewport();
  expect(await page.getByRole('treeitem').count()).toBeLessThan(80);

  await expect(async () => {
    await page.getByRole('tree').evaluate((tree) => tree.scrollTo(0, tree.scrollHeight));
    await expect(treeItem(page, 'sales_1498')).toBeInViewport({ timeout: 300 });
  }).toPass({ intervals: [50] });
  await expect(treeItem(page, 'sales_1499')).toHaveCount(1);

  await page.getByRole('searchbox', { name: 'Filter by name' }).fill('sales_0777');
  await expect(page.getByRole('treeitem')).toHaveText([/sales_0777/]);

  await search(page, 'sales');
  await expect(dialogOf(page)).toContainText('1,000+ results');
});

test('odd and long names have addresses, and do not widen the page', async ({ grantline, page }) => {
  const names = ['50%25_#1?a=b', 'données_売上', '<b>x', 'w'.repeat(255)];
  await grantline.run('sql', '-e', names.map((name) => `CREATE TABLE main.default.\`${name}\` (id INT);`).join(''));
  await grantline.signIn(page, ADMIN);
  await page.setViewportSize({ width: 1024, height: 768 });
  await openObject(page, grantline, 'SCHEMA', 'main.default', { tab: 'history' });
  for (const name of names) {
    await treeItem(page, name).click();
    await expect(heading(page)).toHaveText(name);
    await page.reload();
    await expect(heading(page)).toHaveText(name);
    await expect(page).toHaveTitle(`main.default.${name} · Grantline`);
    await expect(page.getByRole('tabpanel')).toContainText(
      `Created table main.default.${name.length < 255 ? name : 'w'.repeat(20) + '…'}`,
    );
    await expect(page.getByRole('button', { name: 'Grant', exact: true })).toBeInViewport({ ratio: 1 });
  }
});

test('search says which field matched, and opens a result by keyboard', async ({ sharedDemo, page }) => {
  await sharedDemo.signIn(page, DEMO_ADMIN);
  await page.goto(`${sharedDemo.url}/catalog`);
  await search(page, 'sales.curated.city');
  await expect(page.getByRole('option').first()).toContainText(/sales\.curated\.stores.*Column · city/);
  await page.keyboard.press('Enter');
  await expect(heading(page)).toHaveText('stores');

  // Enter comes before the results do.
  await search(page, 'sales.curated.refunds');
  await page.keyboard.press('Enter');
  await expect(heading(page)).toHaveText('refunds');
  await page.keyboard.press('Tab');
  await expect(page.getByRole('navigation', { name: 'Breadcrumb' }).getByRole('link').first()).toBeFocused();
  await search(page, 'grant');
  await page.keyboard.press('Enter');
  await expect(dialogOf(page)).toHaveAccessibleName('Grant on table sales.curated.refunds');
});

test('the workspace picker changes the tree and the answers, and follows links', async ({ grantline, page }) => {
  await grantline.run(
    'sql',
    '-e',
    `CREATE WORKSPACE prod; CREATE WORKSPACE dev; CREATE CATALOG books; CREATE TABLE books.default.ledger (id INT);
     ALTER CATALOG books SET ISOLATED; ALTER CATALOG books BIND WORKSPACE prod READ ONLY;
     CREATE WORKSPACE etl; ALTER CATALOG books BIND WORKSPACE etl`,
  );
  const choose = async (name: string) => {
    await page.getByRole('button', { name: /^Workspace:/ }).click();
    await page.getByRole('menuitemradio', { name }).click();
  };
  await grantline.signIn(page, ADMIN);
  await openObject(page, grantline, 'TABLE', 'books.default.ledger', { tab: 'access' });
  await expect(cellOf(page, ADMIN, 'MODIFY')).toHaveText('Yes');

  await choose('prod');
  await expect(cellOf(page, ADMIN, 'MODIFY')).toHaveText('Blocked');
  await expect(cellOf(page, ADMIN, 'SELECT')).toHaveText('Yes');

  await choose('dev');
  await expect(page.getByText('may not be allowed to see it from workspace dev')).toBeVisible();
  await expect(treeItem(page, 'ledger')).toBeHidden();
  await railLink(page, 'Requests').click();
  await expect(page).toHaveURL(/\/requests\?workspace=dev$/);
});

test('someone with few rights is shown nothing hidden, and told that the view is limited', async ({
  sharedDemo,
  page,
}) => {
  await sharedDemo.signIn(page, ANALYST);
  const problems = watchConsole(page);
  await openObject(page, sharedDemo, 'CATALOG', 'people');
  await expect(page.getByText('or you may not be allowed to see it')).toBeVisible();
  await expect(treeItem(page, 'marketing Browse only')).toBeVisible();
  await expect(treeItem(page, /^people/)).toBeHidden();
  await expect(railLink(page, 'Import')).toBeHidden();
  await search(page, 'people');
  await expect(page.getByRole('option')).toHaveText([/^marketing\.web\.visits/]);

  await openObject(page, sharedDemo, 'TABLE', 'sales.curated.orders', { tab: 'permissions' });
  await expect(page.getByText('You see only the grants to you and your groups')).toBeVisible();
  await expect(rowsOf(page, 'Grants').first()).toBeVisible();
  await expect(page.getByRole('main')).not.toContainText('felix.baum');
  await page.getByRole('button', { name: 'Grant', exact: true }).focus();
  await expect(page.getByRole('tooltip')).toContainText(/manage/i);
  await page.keyboard.press('Enter');
  await expect(dialogOf(page)).toBeHidden();

  await openTab(page, 'Effective access');
  await expect(page.getByText('You see only your own access')).toBeVisible();
  await expect(page.getByRole('rowheader')).toHaveText([ANALYST]);
  await openTab(page, 'History');
  await expect(page.getByText('You may not see this history')).toBeVisible();
  expect(problems).toEqual([]);
});

test('signing in leads back to the page that was asked for, and a lost session leads to signing in', async ({
  grantline,
  page,
  request,
}) => {
  await grantline.signIn(request, ADMIN);
  await page.goto(`${grantline.url}/catalog/catalog/main?tab=permissions`);
  await page.getByLabel('E-mail').fill(ADMIN);
  await page.getByLabel('Password').fill('not the password');
  await press(page, 'Sign in');
  await expect(page.getByRole('main').getByRole('alert')).toBeVisible();
  await expect(page.getByLabel('E-mail')).toHaveValue(ADMIN);
  await page.getByLabel('Password').fill(PASSWORD);
  await press(page, 'Sign in');
  await expect(rowsOf(page, 'Grants')).toHaveText([/account users/]);

  await page.context().clearCookies();
  await openTab(page, 'History');
  await expect(heading(page)).toHaveText('Sign in');
});
