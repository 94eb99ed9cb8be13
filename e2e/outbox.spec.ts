import type { Page } from '@playwright/test';
import { faults, forwardTo, startProxy } from '../lib/connector/testing/proxy';
import { ADMIN, expect, Installation, test } from './fixtures';
import { expectAccessible } from './fixtures/axe';
import { openObject, openTab, railLink, watchConsole } from './fixtures/console';
import { dialogOf, fill, press, rowsOf, submit } from './fixtures/forms';

const ANA = 'ana@example.com';
const BOB = 'bob@example.com';
const ORDERS = 'shop.sales.orders';
const SHOP = `
  CREATE USER \`${ANA}\`; CREATE USER \`${BOB}\`;
  CREATE CATALOG shop; CREATE SCHEMA shop.sales; CREATE TABLE ${ORDERS} (id INT);
  GRANT BROWSE, USE CATALOG, USE SCHEMA ON CATALOG shop TO \`account users\`;
  ALTER TABLE ${ORDERS} OWNER TO \`${BOB}\`;`;

const waitingOn = (page: Page) => page.getByRole('list', { name: 'Waiting for the metastore' });

test('an approval on a mirror waits until upstream has it, by hand and then by itself', async ({
  grantline: upstream,
  page: ana,
  newPage,
}) => {
  const headers = await upstream.bearer(ADMIN);
  const runUpstream = async (sql: string) =>
    expect(await ana.request.post(`${upstream.url}/api/v1/sql`, { headers, data: { sql } })).toBeOK();
  await runUpstream(SHOP);
  const proxy = await startProxy(forwardTo(upstream.url));
  const env: Record<string, string> = {
    GRANTLINE_ADMIN: ADMIN,
    GRANTLINE_UPSTREAM_URL: proxy.url,
    GRANTLINE_UPSTREAM_TOKEN: headers.authorization.replace('Bearer ', ''),
  };
  const mirror = new Installation({ env });
  try {
    await mirror.run('sync');
    await mirror.start();
    const bob = await newPage();
    await Promise.all([mirror.signIn(ana, ANA), mirror.signIn(bob, BOB)]);
    const problems = [ana, bob].map(watchConsole);

    await test.step('read-only, the approval yields SQL and waits', async () => {
      await openObject(ana, mirror, 'TABLE', ORDERS);
      await press(ana, 'Request access');
      await fill(ana, { Reason: 'A forecast' });
      await submit(ana, 'Send request');
      await ana.getByRole('button', { name: 'View' }).click();

      await bob.goto(`${mirror.url}/requests`);
      await press(bob, 'Approve');
      await submit(bob, 'Approve');
      await expect(dialogOf(bob)).toContainText('not in force yet');
      await expectAccessible(bob);
      await dialogOf(bob).getByRole('link', { name: 'Open in the outbox' }).click();
      await expect(bob.getByRole('list', { name: 'Changes' })).toContainText(
        `WaitingGrant SELECT on table ${ORDERS} to ${ANA}`,
      );
      await expectAccessible(bob);
      await press(bob, 'Cancel all');
      await expect(dialogOf(bob)).toContainText('A cancelled grant gives nobody access');
      await expectAccessible(bob);
      await submit(bob, 'Keep them');
      await ana.reload();
      await expect(ana.getByRole('article')).toContainText('The access is not there until');
    });

    await test.step('it lands when a sync sees it', async () => {
      const sql = await bob.getByRole('group', { name: 'SQL to hand over' }).innerText();
      expect(await mirror.run('outbox', 'sql')).toBe(sql);
      await openObject(bob, mirror, 'TABLE', ORDERS, { tab: 'permissions' });
      await expect(waitingOn(bob)).toContainText(ANA);
      await expect(rowsOf(bob, 'Grants').filter({ hasText: ANA })).toHaveCount(0);
      await runUpstream(sql);
      await mirror.run('sync');
      await ana.reload();
      await expect(ana.getByRole('article')).toContainText('StatusApproved');
      expect(problems).toEqual([[], []]);
    });

    await test.step('with writing on, a refused revoke is shown and retried', async () => {
      env.GRANTLINE_UPSTREAM_WRITE = 'true';
      await mirror.restart();
      proxy.inject(/^PATCH /, faults.status(403));
      await bob.reload();
      await press(bob, `Revoke from ${ANA}`);
      await submit(bob, 'Revoke');
      await expect(bob.getByText('It has not reached the metastore')).toBeVisible();
      await expect(waitingOn(bob)).toContainText('Upstream answered 403');
      await expect(rowsOf(bob, 'Grants').filter({ hasText: ANA })).toHaveCount(1);
      await railLink(bob, 'Outbox').click();
      await openTab(bob, 'Failed');
    });

    await test.step('the server dies as upstream carries the retry out, and a sync records it', async () => {
      const died = new Promise((resolve) =>
        proxy.inject(/^PATCH /, async (pass) => {
          await pass();
          resolve(await mirror.stop('SIGKILL'));
          return 'drop' as const;
        }),
      );
      await bob.getByRole('button', { name: /^Retry: Revoke SELECT/ }).click();
      await died;
      await mirror.run('sync');
      expect(JSON.parse(await mirror.run('outbox', '--status', 'all', '--json')).items).toMatchObject([
        { action: 'revoke', status: 'done', actor: BOB, revision: expect.any(Number) },
        { action: 'grant', status: 'done', actor: BOB },
      ]);
      expect(proxy.calls.filter(({ method }) => method === 'PATCH')).toHaveLength(2);
    });
  } finally {
    proxy.close();
    await mirror.dispose();
  }
});
