import type { Page } from '@playwright/test';
import { objectHref } from '../components/data/hrefs';
import { sentenceCase } from '../components/ui/format';
import { KIND_RULES, KINDS } from '../lib/evaluator/kinds';
import { ADMIN, expect, test, type Installation } from './fixtures';
import { expectAccessible } from './fixtures/axe';
import { choose, dialogOf, fill, pick, press, rowsOf, submit } from './fixtures/forms';

test.describe.configure({ mode: 'parallel' });

const ANA = 'ana@example.com';
const WORLD = `
  CREATE USER \`${ANA}\`; CREATE CATALOG shop; CREATE SCHEMA shop.sales; USE shop.sales;
  CREATE TABLE orders (id INT, mail STRING); CREATE TABLE refunds (id INT);
  CREATE STORAGE CREDENTIAL lake_key; CREATE EXTERNAL LOCATION lake URL 's3://lake' WITH (CREDENTIAL lake_key);
  CREATE CONNECTION crm TYPE mysql; CREATE PROVIDER weather MARKETPLACE;
  GRANT USE CATALOG, USE SCHEMA, SELECT ON CATALOG shop TO \`${ANA}\`;`;
const CONTAINERS = { METASTORE: '', CATALOG: 'shop', SCHEMA: 'shop.sales' };

interface Case {
  kind: keyof typeof KIND_RULES;
  type?: string;
  fills?: Record<string, string>;
  picks?: Record<string, string>;
  /** Text that its page must show. */
  shows: string[];
}

const QUERY = { fills: { Query: 'SELECT * FROM orders' }, shows: ['SELECT * FROM orders', 'shop.sales.orders'] };
const CASES: Case[] = [
  { kind: 'CATALOG', fills: { 'Managed location': 's3://lake/own' }, shows: ['s3://lake/own', 'default'] },
  {
    kind: 'CATALOG',
    type: 'Foreign',
    picks: { Connection: 'crm' },
    fills: { 'Authorized paths': 's3://lake/hive' },
    shows: ['crm', 's3://lake/hive'],
  },
  { kind: 'SCHEMA', shows: ['Nothing in this schema'] },
  {
    kind: 'TABLE',
    type: 'External',
    fills: { Path: 's3://lake/raw', 'Column 1 name': 'SeenAt' },
    shows: ['s3://lake/raw', 'SeenAt'],
  },
  { kind: 'TABLE', type: 'Streaming', ...QUERY },
  { kind: 'VIEW', ...QUERY },
  { kind: 'MATERIALIZED VIEW', ...QUERY },
  { kind: 'METRIC VIEW', fills: { YAML: 'source: orders' }, shows: ['source: orders', 'shop.sales.orders'] },
  { kind: 'VOLUME', shows: ['/Volumes/shop/sales/made'] },
  {
    kind: 'FUNCTION',
    fills: { Returns: 'INT', Expression: '(SELECT max(id) FROM orders)' },
    shows: ['shop.sales.orders'],
  },
  { kind: 'PROCEDURE', fills: { Statements: 'DELETE FROM refunds;' }, shows: ['Its caller', 'shop.sales.refunds'] },
  { kind: 'MODEL', shows: ['No versions yet'] },
  { kind: 'STORAGE CREDENTIAL', fills: { Identity: 'arn:aws:iam::1:role/r' }, shows: ['AWS', 'arn:aws:iam::1:role/r'] },
  { kind: 'SERVICE CREDENTIAL', shows: ['No connection uses it'] },
  {
    kind: 'EXTERNAL LOCATION',
    fills: { URL: 's3://pond' },
    picks: { 'Storage credential': 'lake_key' },
    shows: ['s3://pond', 'lake_key'],
  },
  { kind: 'EXTERNAL METADATA', fills: { System: 'Tableau' }, shows: ['Tableau', 'Nothing upstream'] },
  { kind: 'CONNECTION', fills: { Host: 'db.example.com' }, shows: ['POSTGRESQL', 'db.example.com'] },
  { kind: 'SHARE', shows: ['No assets', 'No recipients'] },
  { kind: 'RECIPIENT', shows: ['Nothing to read'] },
  { kind: 'PROVIDER', type: 'Marketplace', shows: ['None of its shares is mounted'] },
  { kind: 'CLEAN ROOM', shows: ['No notebook has been added'] },
];

const panelOf = (page: Page) => page.getByRole('tabpanel');

async function begin(grantline: Installation, page: Page, script = '') {
  await grantline.run('sql', '-e', WORLD + script);
  await grantline.signIn(page, ADMIN);
  return (kind: string, name: string, params = {}) => page.goto(grantline.url + objectHref({ kind, name }, params));
}

async function annotate(page: Page, menu: string, { tags = true } = {}) {
  await choose(page, menu, 'Edit comment');
  await fill(page, { Comment: `Checked by ${menu}` });
  await submit(page, 'Save');
  await expect(panelOf(page).getByText(`Checked by ${menu}`)).toBeVisible();
  if (!tags) return;
  await choose(page, menu, 'Edit tags');
  await fill(page, { 'Tag 1 key': 'Tier', 'Tag 1 value': 'Gold' });
  await submit(page, 'Save');
  await expect(page.getByRole('main').getByText(/Tier.*Gold/)).toBeVisible();
}

for (const [container, containerName] of Object.entries(CONTAINERS)) {
  test(`each kind in a ${container.toLowerCase()} is created, shown, described, renamed and dropped`, async ({
    grantline,
    page,
  }) => {
    test.slow();
    const kinds = KINDS.filter((kind) => KIND_RULES[kind].parent === container);
    const cases = CASES.filter(({ kind }) => kinds.includes(kind));
    expect([...new Set(cases.map(({ kind }) => kind))]).toEqual(kinds);
    const open = await begin(grantline, page);
    await open(container, containerName);
    const urlOf = (kind: string, ...parts: string[]) =>
      grantline.url + objectHref({ kind, name: [containerName, ...parts].filter(Boolean).join('.') });

    for (const { kind, type, fills, picks = {}, shows } of cases) {
      await test.step(`${type ?? ''} ${kind}`, async () => {
        if (kinds.length > 1) await choose(page, 'Create', sentenceCase(kind));
        else await press(page, 'Create schema');
        if (type) await dialogOf(page).getByRole('radio', { name: type }).click();
        await fill(page, { Name: 'Made', ...fills });
        for (const [label, name] of Object.entries(picks)) await pick(page, label, name);
        if (type) await expectAccessible(page);
        await submit(page, 'Create');
        await expect(page).toHaveURL(urlOf(kind, 'made'));
        for (const text of shows) await expect(panelOf(page).getByText(text, { exact: true })).toBeVisible();

        await annotate(page, 'More actions', { tags: KIND_RULES[kind].acts.includes('APPLY TAG') });

        await choose(page, 'More actions', 'Rename');
        await fill(page, { 'New name': 'renamed' });
        // Before the preview, which will have nothing to weigh.
        await page.keyboard.press('Enter');
        await expect(page).toHaveURL(urlOf(kind, 'renamed'));

        await choose(page, 'More actions', 'Drop');
        await submit(page, 'Drop');
        await expect(page).toHaveURL(urlOf(container));
      });
    }
    expect(await grantline.run('reach', ADMIN, 'MANAGE')).not.toMatch(/made|renamed/);
  });
}

test('a new catalog can be browsed unless the box is cleared, and a full one drops only with CASCADE', async ({
  grantline,
  page,
}) => {
  const open = await begin(grantline, page);
  for (const name of ['listed', 'unlisted']) {
    await open('METASTORE', '', { dialog: 'create', subject: 'CATALOG' });
    await fill(page, { Name: name });
    if (name === 'unlisted') await dialogOf(page).getByRole('checkbox', { name: 'BROWSE for account users' }).click();
    await submit(page, 'Create');
  }
  expect(await grantline.run('reach', ANA, 'BROWSE')).toBe('listed');

  await open('CATALOG', 'shop', { dialog: 'drop' });
  await expect(dialogOf(page)).toContainText('is not empty');
  await expect(dialogOf(page).getByRole('button', { name: 'Drop' })).toBeDisabled();
  await dialogOf(page).getByRole('checkbox', { name: 'CASCADE' }).click();
  await expect(dialogOf(page)).toContainText(ANA);
  await expectAccessible(page);
  await submit(page, 'Drop');
  expect(await grantline.run('reach', ANA, 'SELECT')).toBe('');
});

test("columns, versions and a view's query are edited, and a reader is told why not", async ({
  grantline,
  page,
  newPage,
}) => {
  const open = await begin(grantline, page, 'CREATE MODEL churn; CREATE VIEW latest AS SELECT * FROM orders');
  await open('TABLE', 'shop.sales.orders');
  await annotate(page, 'Actions for column mail');
  await choose(page, 'Actions for column mail', 'Edit mask');
  await fill(page, { Function: 'hide_mail' });
  await submit(page, 'Save');
  await press(page, 'Row filter');
  await fill(page, { 'Function and columns': 'own_rows ON (id)' });
  await submit(page, 'Save');
  await press(page, 'Add columns');
  await fill(page, { 'Column 1 name': 'note' });
  await submit(page, 'Add');
  await choose(page, 'Actions for column id', 'Drop column');
  await submit(page, 'Drop');
  await expect(rowsOf(page, 'Columns')).toContainText([/^mail.*hide_mail/, /^note/]);
  await expect(panelOf(page)).toContainText('own_rows ON (id)');
  await expectAccessible(page);

  await open('MODEL', 'shop.sales.churn');
  await press(page, 'Add version');
  await submit(page, 'Add');
  await annotate(page, 'Actions for version 1');

  await open('VIEW', 'shop.sales.latest');
  await press(page, 'Edit query');
  await fill(page, { Query: 'SELECT * FROM refunds; DROP TABLE orders' });
  await expect(dialogOf(page).getByRole('button', { name: 'Save' })).toBeDisabled();
  await expect(dialogOf(page).getByRole('alert')).toContainText('a single statement');
  await fill(page, { Query: 'SELECT * FROM refunds' });
  await submit(page, 'Save');
  await expect(rowsOf(page, 'Sources')).toContainText(['shop.sales.refunds']);

  await grantline.run('sql', '-e', 'DROP TABLE shop.sales.refunds');
  const reader = await newPage();
  await grantline.signIn(reader, ANA);
  await reader.goto(page.url());
  await expect(panelOf(reader)).toContainText('Broken.');
  await expect(panelOf(reader)).not.toContainText('refunds');
  await reader.getByRole('button', { name: 'More actions' }).click();
  await expect(reader.getByRole('menuitem', { name: /^Edit comment/ })).toContainText('Only a manager');
  await expect(reader.getByRole('menuitem', { name: /^Drop/ })).toBeDisabled();
});

test('shares, providers, clean rooms and lineage are put together on their pages', async ({ grantline, page }) => {
  const open = await begin(
    grantline,
    page,
    'CREATE SHARE feed; CREATE RECIPIENT acme; CREATE CLEAN ROOM room; CREATE EXTERNAL METADATA board',
  );
  const add = async (button: string, ...names: string[]) => {
    await press(page, button);
    for (const name of names) await pick(page, 'What to add', name);
    await submit(page, 'Add');
  };
  await open('SHARE', 'feed');
  await add('Add assets', 'shop.sales.orders', 'shop.sales.refunds');
  await add('Add recipients', 'acme');
  await grantline.run('sql', '-e', `ALTER TABLE shop.sales.refunds OWNER TO \`${ANA}\``);
  await page.reload();
  await expect(rowsOf(page, 'Assets').filter({ hasText: 'Not shared' })).toContainText(['refunds']);
  await expectAccessible(page);
  await press(page, 'Remove shop.sales.refunds');
  await submit(page, 'Remove');
  await expect(rowsOf(page, 'Assets')).toHaveText([/orders/]);
  await panelOf(page).getByRole('link', { name: 'acme' }).click();
  await expect(rowsOf(page, 'What it can read')).toHaveText([/shop.sales.orders/]);
  await press(page, 'Remove feed');
  await expect(dialogOf(page)).toContainText('1 recipient loses access');
  await submit(page, 'Remove');
  await add('Add shares', 'feed');
  await expect(rowsOf(page, 'Shares')).toHaveText([/feed/]);

  await open('PROVIDER', 'weather');
  await press(page, 'Mount a share');
  await fill(page, { Name: 'forecasts', Share: 'daily' });
  await submit(page, 'Create');
  await panelOf(page).getByRole('link', { name: 'weather' }).click();
  await expect(rowsOf(page, 'Mounted catalogs')).toHaveText([/forecasts/]);

  await open('CLEAN ROOM', 'room');
  await add('Add assets', 'shop.sales.orders');
  await press(page, 'Add notebook');
  await fill(page, { Name: 'overlap' });
  await submit(page, 'Add');
  await expect(rowsOf(page, 'Notebooks')).toHaveText(['overlap']);

  await open('EXTERNAL METADATA', 'board');
  await add('Add upstream', 'shop.sales.orders');
  await press(page, 'Remove shop.sales.orders');
  await submit(page, 'Remove');
  await expect(panelOf(page)).toContainText('Nothing upstream');
});

test('the metastore keeps governed tags and the allowlist', async ({ grantline, page }) => {
  const open = await begin(grantline, page);
  await open('METASTORE', '');
  await press(page, 'Create governed tag');
  await fill(page, { Key: 'pii', 'Allowed values': 'mail\nphone' });
  await submit(page, 'Create');
  await choose(page, 'Actions for tag pii', 'Who may assign');
  await pick(page, 'Holders of ASSIGN', ANA);
  await submit(page, 'Save');
  await expect(rowsOf(page, 'Governed tags')).toHaveText([`piimailphone${ANA}`]);
  await press(page, 'Add entry');
  await fill(page, { 'Path or coordinates': '/Volumes/a/b/c/init.sh' });
  await submit(page, 'Add');
  await expect(rowsOf(page, 'Allowlist')).toContainText(['init.sh']);
  await expectAccessible(page);
  await press(page, 'Remove /Volumes/a/b/c/init.sh');
  await submit(page, 'Remove');
  await expect(panelOf(page)).toContainText('No entry has been added');

  await open('TABLE', 'shop.sales.orders', { dialog: 'tags' });
  await fill(page, { 'Tag 1 key': 'pii' });
  await expect(dialogOf(page).locator('select option')).toHaveText(['Choose a value', 'mail', 'phone']);

  await open('METASTORE', '', { dialog: 'drop-tag', subject: 'pii' });
  await submit(page, 'Drop');
  await expect(panelOf(page)).toContainText('No governed tags');
});

test('a catalog is bound and isolated, with the impact shown first', async ({ grantline, page }) => {
  const open = await begin(grantline, page, 'CREATE WORKSPACE dev; CREATE WORKSPACE prod');
  const check = async (principal: string, privilege: string, workspace: string) =>
    (await grantline.cli('check', principal, `${privilege} ON TABLE shop.sales.orders`, '--workspace', workspace))
      .exitCode;
  await open('CATALOG', 'shop', { tab: 'workspaces' });
  await press(page, 'Isolate');
  await expect(page.getByRole('region', { name: 'Overall' })).toContainText(ANA);
  await submit(page, 'Isolate');
  await press(page, 'Bind prod');
  await dialogOf(page).getByRole('radio', { name: 'Read-only' }).click();
  await expect(page.getByRole('region', { name: 'In the workspace' })).toContainText(ANA);
  await expectAccessible(page);
  await submit(page, 'Save');
  await expect(rowsOf(page, 'Bindings')).toContainText(['Out of reach', 'For reading only']);
  expect(
    await Promise.all([check(ANA, 'SELECT', 'prod'), check(ADMIN, 'MODIFY', 'prod'), check(ANA, 'SELECT', 'dev')]),
  ).toEqual([0, 1, 1]);
  await press(page, 'Open to all');
  await submit(page, 'Open to all');
  await expect(rowsOf(page, 'Bindings')).toContainText(['Available', 'Available']);
});
