import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { ADMIN, test as base, expect, Installation } from './fixtures';
import { openObject, openTab, railLink, treeItem } from './fixtures/console';
import { dialogOf } from './fixtures/forms';

const SIBLINGS = 10_000;
const tableAt = (at: number) => `t${String(at).padStart(5, '0')}`;

const test = base.extend<object, { wide: Installation }>({
  wide: [
    async ({}, use) => {
      const wide = await new Installation({ env: { GRANTLINE_ADMIN: ADMIN } }).start();
      const file = join(wide.folder, 'tables.csv');
      const rows = Array.from({ length: SIBLINGS }, (_, at) => `big,wide,${tableAt(at)},MANAGED`);
      writeFileSync(file, ['table_catalog,table_schema,table_name,table_type', ...rows].join('\n'));
      await wide.run('import', file);
      await use(wide).finally(() => wide.dispose());
    },
    { scope: 'worker', timeout: 90_000 },
  ],
});

test.beforeEach(({ wide, page }) => wide.signIn(page, ADMIN));

/** The inputs of one query's calls, from now on. */
function callsOf(page: Page, query: string) {
  const inputs = [];
  page.on('request', (request) => {
    const { pathname, searchParams } = new URL(request.url());
    if (pathname === `/api/console/${query}`) inputs.push(JSON.parse(searchParams.get('input')));
  });
  return inputs;
}

test('the tree scrolls to the last of 10,000 siblings and draws few of them', async ({ wide, page }) => {
  test.slow();
  await openObject(page, wide, 'SCHEMA', 'big.wide');
  await expect(treeItem(page, tableAt(0))).toHaveAttribute('aria-setsize', String(SIBLINGS));
  const mostElements = await page.getByRole('tree').evaluate(
    async (tree, last) => {
      let most = 0;
      while (!tree.textContent.includes(last)) {
        tree.scrollTop = tree.scrollHeight;
        await new Promise(requestAnimationFrame);
        most = Math.max(most, tree.querySelectorAll('[role=treeitem]').length);
      }
      return most;
    },
    tableAt(SIBLINGS - 1),
  );
  expect(mostElements).toBeLessThan(80);
  await expect(treeItem(page, tableAt(SIBLINGS - 1))).toHaveAttribute('aria-posinset', String(SIBLINGS));
});

test('a node that is hovered opens with no further call', async ({ wide, page }) => {
  await page.goto(`${wide.url}/catalog`);
  const fetched = ['children', 'object'].map((query) =>
    page.waitForResponse((response) => new RegExp(`/console/${query}\\?.*%22big%22`).test(response.url())),
  );
  await treeItem(page, 'big').hover();
  for (const response of fetched) await (await response).finished();

  await page.route(/\/console\/(children|object)\?/, () => {});
  await treeItem(page, 'big').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('big');
  await expect(treeItem(page, 'wide')).toBeVisible();
});

test('typing in search waits for no answer, and gives up on those that it has passed', async ({ wide, page }) => {
  await page.goto(`${wide.url}/catalog`);
  await expect(treeItem(page, 'big')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+k');
  const box = dialogOf(page).getByRole('combobox');
  await box.fill('t0');
  await expect(dialogOf(page).getByRole('status')).toContainText('1,000+ results');
  expect(await dialogOf(page).getByRole('option').count()).toBeLessThan(40);

  const searches = callsOf(page, 'search');
  await page.route(/\/console\/search\?.*%22t01%22/, () => {});
  await box.press('1');
  await expect.poll(() => searches.at(-1)?.q).toBe('t01');
  await expect(dialogOf(page).getByRole('option').first()).toContainText(tableAt(0));
  const givenUp = page.waitForEvent('requestfailed', (request) => request.url().includes('%22t01%22'));
  await box.pressSequentially('234');
  await expect(box).toHaveValue('t01234');
  await expect(dialogOf(page).getByRole('option')).toHaveText([/t01234/]);
  await givenUp;
});

test('the editor and the graph load only where they are shown', async ({ wide, page }) => {
  await wide.run(
    'sql',
    '-e',
    'CREATE TABLE main.default.a (id INT); CREATE VIEW main.default.b AS SELECT * FROM main.default.a',
  );
  const scripts: Promise<string>[] = [];
  page.on('response', (response) => {
    if (new URL(response.url()).pathname.endsWith('.js')) scripts.push(response.text().catch(() => ''));
  });
  const marks = { editor: 'cm-scroller', graph: 'react-flow__pane', layout: 'nestingRoot' };
  const loaded = async () => {
    const code = (await Promise.all(scripts)).join();
    return Object.keys(marks).filter((library) => code.includes(marks[library]));
  };

  await openObject(page, wide, 'VIEW', 'main.default.b');
  await openTab(page, 'Permissions');
  await railLink(page, 'SQL').hover();
  await page.waitForLoadState('networkidle');
  expect(await loaded()).toEqual([]);

  await openTab(page, 'Lineage');
  await expect(page.locator('.react-flow__node').first()).toBeVisible();
  expect(await loaded()).toEqual(['graph', 'layout']);

  await railLink(page, 'SQL').click();
  await expect(page.locator('.cm-editor')).toBeVisible();
  expect(await loaded()).toEqual(['editor', 'graph', 'layout']);
});
