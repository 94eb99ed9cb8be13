import { EventEmitter, once } from 'node:events';
import { faults, forwardTo, startProxy } from '@/lib/connector/testing/proxy';
import { ADMIN, expect, Installation, test } from './fixtures';
import { expectAccessible } from './fixtures/axe';
import { openObject, railLink } from './fixtures/console';
import { dialogOf, press } from './fixtures/forms';

const OPERATOR = 'operator@example.com';
const ORDERS = 'shop.sales.orders';
const SHOP = `CREATE USER \`ana@example.com\`; CREATE USER \`bob@example.com\`; CREATE GROUP analysts;
  ALTER GROUP analysts ADD USER \`ana@example.com\`;
  CREATE CATALOG shop; CREATE SCHEMA shop.sales; CREATE TABLE ${ORDERS} (id INT);
  GRANT USE CATALOG, USE SCHEMA ON CATALOG shop TO \`account users\`; GRANT SELECT ON TABLE ${ORDERS} TO analysts`;

test('an operator mirrors a metastore, and its admin deals with drift and a gap', async ({
  grantline: upstream,
  page,
  newPage,
}) => {
  test.slow();
  await upstream.run('sql', '-e', SHOP);
  const token = await upstream.run('token', ADMIN);
  const proxy = await startProxy(forwardTo(upstream.url));
  const env = { GRANTLINE_ADMIN: OPERATOR, GRANTLINE_UPSTREAM_URL: proxy.url, GRANTLINE_UPSTREAM_TOKEN: token };
  const mirror = new Installation({ env });
  const changeUpstream = async (sql: string) => {
    const reply = await page.request.post(`${upstream.url}/api/v1/sql`, {
      data: { sql },
      headers: { authorization: `Bearer ${token}` },
    });
    expect(reply.ok()).toBe(true);
  };
  const syncNow = async () => {
    await press(page, 'Sync now');
    await expect(page.getByRole('heading', { name: 'Syncing' })).toBeVisible();
    await expect(page.getByRole('heading', { name: 'Last sync' })).toBeVisible({ timeout: 20_000 });
  };

  try {
    await test.step('the server syncs by itself, shows its progress, and tells a local admin why it sees nothing', async () => {
      const gate = new EventEmitter();
      const released = once(gate, 'open');
      proxy.inject(/\/catalogs\?/, faults.tooManyRequests());
      proxy.inject(/\/tables\?.*sales/, (pass) => released.then(pass));
      await mirror.start();
      await mirror.signIn(page, OPERATOR);
      await page.goto(`${mirror.url}/settings?tab=connection`);
      await expect(page.getByText(/Read \d+ of the \d+ objects/)).toBeVisible();
      await expectAccessible(page);
      gate.emit('open');
      await expect(page.getByText('Succeeded')).toBeVisible();
      await expect(page.getByText(/answers compared with upstream, all agree/)).toBeVisible();
      await expect(page.getByRole('complementary', { name: 'Connected metastore' })).toContainText(
        'no active user with your address',
      );
      await expectAccessible(page);
    });

    const admin = await newPage();
    await test.step('drift is accepted or reverted', async () => {
      await changeUpstream(
        `GRANT SELECT ON TABLE ${ORDERS} TO \`bob@example.com\`; ALTER GROUP analysts DROP USER \`ana@example.com\``,
      );
      await syncNow();
      await mirror.signIn(admin, ADMIN);
      await admin.goto(`${mirror.url}/catalog`);
      await railLink(admin, 'Drift').click();
      const item = (text: string) =>
        admin.getByRole('list', { name: 'Drift' }).locator('> li').filter({ hasText: text });
      await expect(item('Granted SELECT')).toContainText('1 principal gained access');
      await expect(item('Removed ana')).toContainText('1 principal lost access');
      await expectAccessible(admin);
      await admin.getByRole('searchbox', { name: 'Filter by object' }).fill('orders');
      await expect(item('')).toHaveText([/Granted SELECT/]);
      await admin.getByRole('searchbox', { name: 'Filter by object' }).clear();
      await item('Removed ana').getByRole('button', { name: 'Accept' }).click();
      await expect(item('Removed ana')).toBeHidden();
      await item('Granted SELECT').getByRole('button', { name: 'Revert' }).click();
      await expect(dialogOf(admin)).toContainText('1 principal loses access');
      await expectAccessible(admin);
      await dialogOf(admin).getByRole('button', { name: 'Revert', exact: true }).click();
      await expect(admin.getByText(/REVOKE SELECT ON TABLE/)).toBeVisible();
    });

    await test.step('a listing that is refused keeps its facts, and the command line says so too', async () => {
      proxy.inject(/\/permissions\/table/, faults.status(400), Infinity);
      const { exitCode, stdout } = await mirror.cli('sync');
      expect([exitCode, stdout]).toEqual([1, expect.stringContaining(`answered 400 to GET`)]);
      await openObject(admin, mirror, 'TABLE', ORDERS, { tab: 'permissions' });
      await expect(admin.getByText(`No sync has been able to read the grants on table ${ORDERS} since`)).toBeVisible();
      await expect(admin.getByRole('table', { name: 'Grants' })).toContainText('bob@example.com');
      await expectAccessible(admin);
      await page.reload();
      await expect(page.getByText('A call about an object that you cannot see failed')).toBeVisible();
      await expectAccessible(page);
      expect(await page.content()).not.toContain(ORDERS);
      expect((await page.content()) + mirror.output + stdout).not.toContain(token);
    });
  } finally {
    await mirror.dispose();
    proxy.close();
  }
});
