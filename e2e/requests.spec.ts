import { setTimeout } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { ADMIN, expect, PASSWORD, test, type Installation } from './fixtures';
import { expectAccessible } from './fixtures/axe';
import { openObject, openTab, railLink, watchConsole } from './fixtures/console';
import { dialogOf, fill, pick, press, rowsOf, submit } from './fixtures/forms';

const ANA = 'ana@example.com';
const CATALOG_OWNER = 'cat@example.com';
const TABLE_OWNER = 'bob@example.com';
const ORDERS = 'shop.sales.orders';
const PHONE = { width: 375, height: 667 };

const SHOP = `
  CREATE USER \`${ANA}\`; CREATE USER \`${CATALOG_OWNER}\`; CREATE USER \`${TABLE_OWNER}\`;
  CREATE SERVICE PRINCIPAL loader; CREATE GROUP readers; CREATE GROUP planners; ALTER GROUP planners ADD USER \`${ANA}\`;
  CREATE CATALOG shop; CREATE SCHEMA shop.sales; CREATE CATALOG vault; CREATE TABLE vault.default.pay (id INT);
  CREATE TABLE ${ORDERS} (id INT); CREATE TABLE shop.sales.refunds (id INT); CREATE TABLE shop.sales.stock (id INT);
  GRANT BROWSE ON CATALOG shop TO \`account users\`;
  GRANT USE CATALOG, USE SCHEMA, SELECT ON CATALOG shop TO readers;
  GRANT USE CATALOG, USE SCHEMA ON CATALOG shop TO \`${TABLE_OWNER}\`;
  ALTER TABLE ${ORDERS} OWNER TO \`${TABLE_OWNER}\`; ALTER CATALOG shop OWNER TO \`${CATALOG_OWNER}\`;`;

const partsOf = (page: Page) => page.getByRole('list', { name: 'Grants to make' }).last().getByRole('listitem');

/** Fills the installation, signs Ana in on `page`, and gives the API as the admin and as her. */
async function openShop(grantline: Installation, page: Page) {
  const apiOf = async (principal: string) => {
    const headers = await grantline.bearer(principal);
    return async (path: string, data?: object) => {
      const response = await page.request.fetch(`${grantline.url}/api/v1/${path}`, {
        method: data ? 'POST' : 'GET',
        headers,
        data,
      });
      expect(response.ok(), await response.text()).toBe(true);
      return response.json();
    };
  };
  const admin = await apiOf(ADMIN);
  await admin('sql', { sql: SHOP });
  await grantline.signIn(page, ANA);
  const ask = async (name: string, more = {}) => {
    const sent = await grantline.action(page, 'sendRequest', {
      kind: 'TABLE',
      name,
      privileges: ['SELECT'],
      reason: 'A report',
      ...more,
    });
    expect(sent).toMatchObject({ ok: true });
    return sent.value.id;
  };
  const canRead = async (name: string) =>
    (await admin(`check?principal=${ANA}&privilege=SELECT&kind=TABLE&name=${name}`)).allowed;
  return { admin, apiOf, ask, canRead };
}

async function send(page: Page, reason: string) {
  await page.getByLabel('Reason').fill(reason);
  await press(page, 'Send request');
  await expect(page).toHaveURL(/\/requests\/[\w-]+$/);
}

test('under a policy, a request passes two different owners, and the second shortens it', async ({
  grantline,
  page,
  newPage,
}) => {
  const { canRead } = await openShop(grantline, page);
  const [cat, bob] = [await newPage(), await newPage()];
  const problems = [page, cat, bob].map(watchConsole);
  await Promise.all([grantline.signIn(cat, CATALOG_OWNER), grantline.signIn(bob, TABLE_OWNER)]);

  await test.step('the catalog gets a policy, which its table inherits', async () => {
    await openObject(cat, grantline, 'CATALOG', 'shop', { tab: 'policy' });
    await press(cat, 'Edit policy');
    await fill(cat, { 'Longest duration, in days': '30', 'E-mail addresses': 'desk@example.com' });
    await expectAccessible(cat);
    await submit(cat, 'Save');
    await openObject(cat, grantline, 'TABLE', ORDERS, { tab: 'policy' });
    await expect(rowsOf(cat, 'Request policy')).toHaveText([
      /30 daysInherited from shop/,
      /One for each partNot set/,
      /desk@example.comInherited from shop/,
    ]);
  });

  await test.step('the form shows who decides each part', async () => {
    await openObject(page, grantline, 'TABLE', ORDERS);
    await press(page, 'Request access');
    await expect(partsOf(page)).toHaveText([/USE CATALOG.*USE SCHEMA.*Needs cat@example.com$/, /SELECT.*Needs bob@/]);
    await expect(page.getByLabel('For how long').getByRole('option')).toHaveText([
      '1 day',
      '7 days',
      '14 days',
      '30 days from now (the limit)',
    ]);
    await expect(page.getByLabel('Or join a group')).toBeHidden();
    await fill(page, { Reason: 'A forecast' });
    await submit(page, 'Send request');
    await page.getByRole('button', { name: 'View' }).click();
  });

  await test.step('the owner of the table approves only the table, and comments', async () => {
    await bob.goto(`${grantline.url}/requests`);
    await press(bob, 'Approve');
    await submit(bob, 'Approve');
    await openTab(bob, 'Decided by me');
    await bob.getByRole('link', { name: 'Details and comments' }).click();
    await bob.getByLabel('Your comment').fill('<b>Fine</b> by me');
    await press(bob, 'Comment');
    await expect(bob.getByRole('list', { name: 'Comments' })).toContainText('<b>Fine</b> by me');
    await page.reload();
    await expect(partsOf(page)).toHaveText([/USE CATALOG.*USE SCHEMA.*Needs cat@/, /Approved by bob@/]);
    await expect(page.getByRole('list', { name: 'Comments' })).toContainText('by me');
    expect(await canRead(ORDERS)).toBe(false);
  });

  await test.step('the owner of the catalog approves the rest, for a week', async () => {
    await cat.goto(page.url());
    await expect(cat.getByRole('status', { name: 'Impact' })).toContainText('1 principal gains access');
    await expectAccessible(cat);
    await press(cat, 'Approve');
    await cat.getByLabel('For how long').selectOption('7 days');
    const end = await dialogOf(cat).getByText(/^Ends/).locator('time').getAttribute('datetime');
    await submit(cat, 'Approve');
    expect(await canRead(ORDERS)).toBe(true);
    await page.reload();
    await expect(page.getByRole('article')).toContainText(`Approved by ${TABLE_OWNER} and ${CATALOG_OWNER}`);
    await expect(page.getByRole('article').locator('time').first()).toHaveAttribute('datetime', end);
    // The log of an object is for those who see all its grants.
    await expect(page.getByRole('link', { name: /^Revision/ })).toBeHidden();
    await cat.getByRole('link', { name: /^Revision/ }).click();
    await expect(cat.getByRole('main')).toContainText(`Granted SELECT on table ${ORDERS}`);
  });
  expect(problems.flat()).toEqual([]);
});

test('on a phone: ask from a link after signing in, be denied with a reason, cancel, and join a group', async ({
  grantline,
  page,
  newPage,
}) => {
  const { canRead } = await openShop(grantline, page);
  const admin = await newPage();
  await Promise.all([page.setViewportSize(PHONE), admin.setViewportSize(PHONE), grantline.signIn(admin, ADMIN)]);
  const expectToFit = async (phone: Page) =>
    expect(await phone.getByRole('main').evaluate((main) => main.scrollWidth)).toBe(PHONE.width);
  const link = `${grantline.url}/request?kind=table&name=${ORDERS}&privilege=select`;

  await openObject(page, grantline, 'TABLE', ORDERS);
  await expect.poll(async () => (await page.getByRole('tablist').boundingBox()).width).toBeGreaterThan(320);

  // A page that is still loading would go to sign in by itself, with its own address to come back to.
  await page.goto('about:blank');
  await page.context().clearCookies();
  await page.goto(link);
  await page.getByLabel('E-mail').fill(ANA);
  await page.getByLabel('Password').fill(PASSWORD);
  await press(page, 'Sign in');
  await expect(partsOf(page)).toHaveCount(2);
  await expectToFit(page);
  await expectAccessible(page);
  await send(page, 'A forecast');

  await admin.goto(`${grantline.url}/requests`);
  await expect(admin.getByRole('article')).toHaveCount(1);
  await expectToFit(admin);
  await press(admin, 'Deny');
  await fill(admin, { Reason: ' ' });
  await dialogOf(admin).getByRole('button', { name: 'Deny' }).click();
  await expect(dialogOf(admin).getByRole('alert')).toContainText('Say why');
  await fill(admin, { Reason: 'Use the dashboard' });
  await submit(admin, 'Deny');
  await page.reload();
  await expect(page.getByRole('article')).toContainText(/Denied by admin@.*Use the dashboard/);
  await expectToFit(page);

  await page.goto(link);
  await page.getByRole('radio', { name: 'My group' }).click();
  await page.getByRole('combobox', { name: 'Group', exact: true }).click();
  await page.getByRole('option', { name: 'planners' }).click();
  await expect(page.getByText('What planners is missing')).toBeVisible();
  await send(page, 'For the team');
  await press(page, 'Cancel request');
  await expect(page.getByRole('article')).toContainText(/You, for planners.*Cancelled/);

  await page.goto(link);
  await page.getByLabel('Or join a group').selectOption('readers');
  await expect(partsOf(page)).toHaveText([/Membership of readers.*Needs admin@/]);
  await send(page, 'I am on that team now');
  await admin.reload();
  await press(admin, 'Approve');
  await submit(admin, 'Approve');
  await expect(railLink(admin, 'Requests')).toHaveText('Requests');
  expect(await canRead(ORDERS)).toBe(true);
  await page.goto(link);
  await expect(page.getByText('You already hold SELECT.')).toBeVisible();
});

test('access ends on time with no job having run, and can be extended', async ({ grantline, page }) => {
  const { admin, apiOf, canRead } = await openShop(grantline, page);
  const ana = await apiOf(ANA);
  expect(await canRead(ORDERS)).toBe(false);
  const until = Date.now() + 5000;
  const { id } = await ana('requests', {
    kind: 'TABLE',
    name: ORDERS,
    privileges: ['SELECT'],
    reason: 'A quick look',
    until,
  });
  await admin(`requests/${id}/approve`, {});
  expect(await canRead(ORDERS)).toBe(true);

  // Jobs run only in a server.
  await grantline.stop();
  await setTimeout(Math.max(until - Date.now(), 0));
  expect((await grantline.cli('check', ANA, `SELECT ON TABLE ${ORDERS}`, '--json')).stdout).toMatch(
    /"allowed": ?false/,
  );
  await grantline.start();

  await page.goto(`${grantline.url}/requests/${id}`);
  await expect(page.getByRole('article')).toContainText(/ended.*Expired/);
  await page.getByRole('link', { name: 'Ask to extend' }).click();
  await expect(page.getByLabel('Full name')).toHaveValue(ORDERS);
  await expect(page.getByLabel('Reason')).toHaveValue('A quick look');
  await send(page, 'A longer look');
  await expect(page.getByRole('article')).toContainText(/until.*Pending/);
});

test('asking by name shows the same for a hidden table as for an absent one', async ({ grantline, page, newPage }) => {
  await openShop(grantline, page);
  const admin = await newPage();
  await grantline.signIn(admin, ADMIN);
  const shown = async (name: string) =>
    (await page.getByRole('main').ariaSnapshot()).replaceAll(name, 'NAME').replace(/time: .*/g, 'TIME');
  const walk = async (name: string) => {
    await openObject(page, grantline, 'TABLE', name);
    await page.getByRole('link', { name: 'Request access' }).click();
    await expect(page.getByText('Nothing that you can see has this name')).toBeVisible();
    const form = await shown(name);
    await send(page, 'Payroll checks');
    await expect(page.getByText('No comments yet')).toBeVisible();
    return { form, request: await shown(name) };
  };
  const absent = await walk('vault.default.nothing');
  expect(await walk('vault.default.pay')).toEqual(absent);

  await admin.goto(`${grantline.url}/requests`);
  await expect(admin.getByRole('article')).toHaveText([/vault.default.pay/]);
  await press(admin, 'Deny');
  await expect(dialogOf(admin)).toContainText('is not shown a denial');
  await fill(admin, { Reason: 'No' });
  await submit(admin, 'Deny');
  await page.reload();
  await expect.poll(() => shown('vault.default.pay')).toBe(absent.request);

  await page.keyboard.press('ControlOrMeta+k');
  await page.getByRole('combobox', { name: 'Search' }).fill('vault.default.pay');
  await page.getByRole('option', { name: 'by its name' }).click();
  await expect(page.getByLabel('Full name')).toHaveValue('vault.default.pay');
});

test('in bulk each request gets its own result, and a lost race shows the present state', async ({
  grantline,
  page,
  newPage,
}) => {
  const { admin, ask, canRead } = await openShop(grantline, page);
  const cat = await newPage();
  await grantline.signIn(cat, CATALOG_OWNER);

  await openObject(page, grantline, 'CATALOG', 'shop', { dialog: 'request' });
  await page.getByRole('radio', { name: 'Service principal' }).click();
  await pick(page, 'Service principal', 'loader');
  await expect(dialogOf(page)).toContainText('You may not see what loader holds');
  await submit(page, 'Cancel');
  await page.keyboard.press('ControlOrMeta+k');
  await page.getByRole('combobox', { name: 'Search' }).fill('stock');
  await expect(page.getByRole('option', { name: 'stock' })).toBeVisible();
  await page.keyboard.press('Shift+Enter');
  await send(page, 'Stock levels');
  const [raced, taken] = [await ask(ORDERS), await ask('shop.sales.refunds')];
  await ask(ORDERS, { principal: 'loader' });

  await cat.goto(`${grantline.url}/requests?dialog=approve&subject=${raced}`);
  await expect(dialogOf(cat)).toContainText('1 principal gains access');
  await admin(`requests/${raced}/deny`, { reason: 'Not this quarter' });
  await dialogOf(cat).getByRole('button', { name: 'Approve' }).click();
  await expect(dialogOf(cat)).toContainText(/Someone else acted first.*Denied by admin@.*Not this quarter/);
  await submit(cat, 'Done');

  const boxes = cat.getByRole('checkbox', { name: /^Select: / });
  await cat.getByRole('searchbox', { name: 'Filter' }).fill('LOADER');
  await expect(boxes).toHaveCount(1);
  await cat.getByRole('searchbox', { name: 'Filter' }).clear();
  await expect(boxes).toHaveCount(3);
  await cat.getByRole('checkbox', { name: 'Select all shown' }).click();
  await expectAccessible(cat);
  await press(cat, 'Approve 3');
  await expect(dialogOf(cat)).toContainText('2 principals gain access');
  await admin(`requests/${taken}/deny`, {});
  await dialogOf(cat).getByRole('button', { name: 'Approve' }).click();
  await expect(dialogOf(cat).getByRole('alert')).toContainText('Nothing was saved');
  expect(await canRead('shop.sales.stock')).toBe(false);
  await submit(cat, 'Approve');
  await expect(dialogOf(cat).getByRole('listitem')).toHaveText([
    /loader.*Approved$/,
    /refunds.*already denied/,
    /stock.*Approved$/,
  ]);
  await expectAccessible(cat);
  await submit(cat, 'Done');
  await expect(cat.getByText('Nothing is waiting for you')).toBeVisible();
  expect([await canRead('shop.sales.stock'), await canRead('shop.sales.refunds')]).toEqual([true, false]);
});
