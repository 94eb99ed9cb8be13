import { readFileSync, writeFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { ADMIN, expect, test } from './fixtures';
import { expectAccessible } from './fixtures/axe';

const ANA = 'ana@example.com';
const SHOP = `
  CREATE USER \`${ANA}\`; CREATE CATALOG shop; CREATE CATALOG secrets; CREATE SCHEMA shop.sales;
  CREATE TABLE shop.sales.orders (id INT); GRANT BROWSE ON CATALOG shop TO \`${ANA}\``;
const GRANT = `GRANT USE CATALOG, USE SCHEMA, SELECT ON CATALOG shop TO \`${ANA}\``;
const QUESTION = ['check', ANA, 'SELECT ON TABLE shop.sales.orders'];

const editorOf = (page: Page) => page.getByRole('textbox', { name: 'SQL script' });

test('a script is checked as it is typed, tried, applied and read back', async ({ page, grantline }) => {
  await grantline.run('sql', '-e', SHOP);
  await grantline.signIn(page, ADMIN);
  await page.goto(`${grantline.url}/sql`);
  const editor = editorOf(page);
  const marked = page.locator('.cm-lintRange-error');

  await editor.fill('SHOW CATALOGS;\nGRNT SELECT ON shop.sales.orders TO x');
  await expect(marked).toHaveText('GRNT');

  await editor.fill(`${GRANT};\nDROP TABLE shop.sales.ordrs`);
  await editor.press('ControlOrMeta+Enter');
  await expect(page.getByRole('main').getByRole('alert')).toContainText(
    /Line 2, column 1.*Did you mean shop.sales.orders\?/,
  );
  await expect(marked).toHaveText('DROP TABLE shop.sales.ordrs');
  await expectAccessible(page);

  await editor.fill(`${GRANT};\nOPTIMIZE shop.sales.orders;\nSHOW GRANTS ON shop.sales.orders`);
  await page.getByRole('button', { name: 'Dry run' }).click();
  await expect(page.getByText('Dry run of 2 statements. Nothing was saved.')).toBeVisible();
  await expect(page.getByRole('list', { name: 'Skipped statements' })).toContainText('Line 2: Skipped OPTIMIZE');
  await expect(page.locator('section', { hasText: 'If you run it' })).toContainText(ANA);
  await expect(page.getByRole('table', { name: 'Result of line 3' }).getByRole('cell')).toHaveText([
    ANA,
    'SELECT',
    'CATALOG',
    'shop',
  ]);
  expect((await grantline.cli(...QUESTION)).exitCode).toBe(1);
  await expectAccessible(page);
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export CSV' }).last().click();
  expect(readFileSync(await (await download).path(), 'utf8')).toContain(`ObjectKey\n${ANA},SELECT,CATALOG,shop\n`);

  await grantline.run('sql', '-e', 'CREATE TABLE shop.sales.refunds (id INT)');
  await page.getByRole('button', { name: 'Apply these changes' }).click();
  await expect(page.getByRole('main').getByRole('alert')).toContainText('Something has changed since the preview');
  expect((await grantline.cli(...QUESTION)).exitCode).toBe(1);

  await page.getByRole('button', { name: 'Apply these changes' }).click();
  await expect(page.getByText('The changes are saved.')).toBeVisible();
  expect((await grantline.cli(...QUESTION)).exitCode).toBe(0);
});

test('completion offers privileges, principals and only the names that the caller sees', async ({
  page,
  grantline,
}) => {
  await grantline.run('sql', '-e', SHOP);
  await grantline.signIn(page, ANA);
  await page.goto(`${grantline.url}/sql`);
  const editor = editorOf(page);
  const options = page.getByRole('listbox', { name: 'Completions' }).getByRole('option');
  const complete = async (typed: string, offered: RegExp[]) => {
    await editor.pressSequentially(typed);
    await expect(options).toHaveText(offered);
    await options.first().click();
  };

  await complete('GRANT sele', [/^SELECT/]);
  await complete(' ON TABLE s', [/^shop/]);
  await complete('.sa', [/^sales/]);
  await complete('.', [/^orders/]);
  await complete(' TO ana', [/ana@example.com/]);
  await expect(editor).toHaveText(`GRANT SELECT ON TABLE shop.sales.orders TO \`${ANA}\``);
});

test('a result of 10,000 rows scrolls to its end', async ({ page, grantline }, testInfo) => {
  const file = testInfo.outputPath('wide.sql');
  writeFileSync(
    file,
    `CREATE TABLE wide (${Array.from({ length: 10_001 }, (_, index) => `c${index} INT`).join(', ')})`,
  );
  await grantline.run('sql', file);
  await grantline.signIn(page, ADMIN);
  await page.goto(`${grantline.url}/sql`);
  await editorOf(page).fill('SELECT column_name, data_type FROM information_schema.columns');
  await page.getByRole('button', { name: 'Run', exact: true }).click();

  await expect(page.getByText('There are more rows than this page shows.')).toBeVisible();
  await page.getByRole('group', { name: 'Result of line 1' }).press('End');
  await expect(page.getByRole('cell', { name: 'c9999', exact: true })).toBeInViewport();
  expect(await page.getByRole('row').count()).toBeLessThan(100);
});

test('the API previews a script, and refuses a stale or broken one', async ({ request, grantline }) => {
  await grantline.run('sql', '-e', SHOP);
  const headers = await grantline.bearer(ADMIN);
  const post = (data: object) => request.post(`${grantline.url}/api/v1/sql`, { headers, data });

  const preview = await (await post({ sql: GRANT, dryRun: true })).json();
  expect(preview.impact).toMatchObject({ principalsGaining: 1, principalsLosing: 0 });
  const { revision } = preview;
  expect(await (await post({ sql: `${GRANT}; SHOW SCHEMAS IN shop`, expectRevision: revision })).json()).toMatchObject({
    revision: revision + 1,
    results: [
      { columns: [], rows: [] },
      {
        rows: [
          ['default', 'SCHEMA', ADMIN],
          ['sales', 'SCHEMA', ADMIN],
        ],
      },
    ],
  });
  expect((await post({ sql: GRANT, expectRevision: revision })).status()).toBe(409);
  const broken = await post({ sql: 'SHOW CATALOGS;\nGRANT SELECT' });
  expect([broken.status(), await broken.json()]).toMatchObject([
    400,
    { error_code: 'SYNTAX', position: { line: 2, column: 13 } },
  ]);
});

test('grantline test counts files, explains a failed step and exits by the outcome', async ({
  grantline,
}, testInfo) => {
  const [wrong, broken] = [testInfo.outputPath('wrong.yaml'), testInfo.outputPath('broken.yaml')];
  writeFileSync(wrong, `users: [${ANA}]\nsteps:\n  - { who: ${ANA}, can: CREATE SCHEMA ON CATALOG main }`);
  writeFileSync(broken, 'stepz: []');
  const passing = `${import.meta.dirname}/scenarios/usage.yaml`;

  expect(await grantline.run('test', passing)).toContain('1 passed, 0 failed');
  const { exitCode, stdout } = await grantline.cli('test', passing, wrong);
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/wrong.yaml:3 .*\n.*Missing: CREATE SCHEMA on catalog main.\n1 passed, 1 failed/);
  expect((await grantline.cli('test', broken)).exitCode).toBe(2);
});
