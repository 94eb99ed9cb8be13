import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { ADMIN, expect, test } from './fixtures';
import { expectAccessible } from './fixtures/axe';
import { openObject, watchConsole } from './fixtures/console';
import { choose, dialogOf, press } from './fixtures/forms';

const ANA = 'ana@example.com';
const SET_UP = `CREATE USER \`${ANA}\`; CREATE GROUP \`=cmd\`; CREATE CATALOG shop; CREATE CATALOG payroll;
  GRANT USE CATALOG ON CATALOG shop TO \`${ANA}\`; GRANT BROWSE ON CATALOG shop TO \`=cmd\`;
  GRANT SELECT ON CATALOG shop TO \`${ANA}\` UNTIL '2099-01-01'; GRANT BROWSE ON CATALOG payroll TO \`=cmd\``;
const LEFT_OUT = `Left out: SELECT on catalog shop to ${ANA}, which ends at 2099-01-01`;

async function download(page: Page, fileName: string) {
  await expect(dialogOf(page)).toContainText(fileName);
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    dialogOf(page).getByRole('button', { name: 'Download' }).click(),
  ]);
  expect(file.suggestedFilename()).toBe(fileName);
  return readFile(await file.path(), 'utf8');
}

test('every door exports grants, and says what it left out and when the view is limited', async ({
  page,
  request,
  grantline,
}) => {
  const problems = watchConsole(page);
  const { revision } = JSON.parse(await grantline.run('sql', '-e', SET_UP, '--json'));
  const printed = await grantline.cli('export', '--format', 'sql', 'CATALOG shop');
  expect(printed).toMatchObject({ exitCode: 0, stderr: expect.stringContaining(LEFT_OUT) });
  expect(printed.stdout).toContain(`GRANT USE CATALOG ON CATALOG \`shop\` TO \`${ANA}\`;`);

  await grantline.signIn(page, ADMIN);
  await openObject(page, grantline, 'CATALOG', 'shop');
  await choose(page, 'More actions', 'Export grants');
  await expect(dialogOf(page).getByRole('list', { name: 'Left out' })).toContainText(LEFT_OUT);
  await expectAccessible(page);
  expect(await download(page, 'grants-shop.sql')).toBe(printed.stdout);

  await page.goto(`${grantline.url}/activity/${revision}`);
  await press(page, 'Export grants');
  await dialogOf(page).getByRole('radio', { name: 'Terraform' }).click();
  expect(await download(page, `grants-revision-${revision}.tf`)).toContain('catalog    = "payroll"');

  await page.goto(`${grantline.url}/catalog?as=${ANA}`);
  await press(page, 'Export grants');
  await dialogOf(page).getByRole('radio', { name: 'CSV' }).click();
  await expect(dialogOf(page)).toContainText('Your view is limited');
  const csv = await download(page, 'grants-metastore.csv');
  expect(csv).toContain(`${ANA},SELECT,CATALOG,shop,2099-01-01`);
  expect(csv).not.toMatch(/payroll|cmd/);
  expect(problems).toEqual([]);

  const headers = await grantline.bearer(ANA);
  const get = (query: string) => request.get(`${grantline.url}/api/v1/export?${query}`, { headers });
  expect((await get('format=terraform')).headers()).toMatchObject({
    'grantline-limited': 'true',
    'grantline-left-out-timed': '1',
  });
  expect(await (await get('format=sql&report=true')).json()).toMatchObject({ limited: true, leftOut: { timed: 1 } });
  expect((await get('format=sql&kind=CATALOG&name=payroll')).status()).toBe(404);
  expect((await get('format=xml')).status()).toBe(400);
});
