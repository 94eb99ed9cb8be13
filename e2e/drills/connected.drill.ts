import { setTimeout } from 'node:timers/promises';
import { forwardTo, startProxy } from '../../lib/connector/testing/proxy';
import { ADMIN, expect, LOCK_THE_LOG, succeeded, test } from './rig';
import { ANA, BOB, ORDERS, SHOP } from './rig/ledger';

test('three servers on a connected metastore sync once, and send each change and expiry once', async ({
  newSite,
  afterwards,
}) => {
  const upstream = await (await newSite('SQLite')).server().start();
  succeeded(await upstream.sql(SHOP));
  const proxy = await startProxy(forwardTo(upstream.url));
  afterwards(proxy.close);
  const site = await newSite('PostgreSQL');
  Object.assign(site.env, {
    GRANTLINE_UPSTREAM_URL: proxy.url,
    GRANTLINE_UPSTREAM_TOKEN: (await upstream.site.bearer(ADMIN)).authorization.split(' ')[1],
    GRANTLINE_UPSTREAM_WRITE: 'true',
  });
  const called = (pattern: RegExp) =>
    proxy.calls.filter(({ method, path }) => pattern.test(`${method} ${path}`)).length;
  const poll = (query: string) => expect.poll(() => site.query(query), { intervals: [200] });
  const settled = () => poll(`SELECT id FROM "IntentPart" WHERE status <> 'done'`).toEqual([]);

  await site.run('sync');
  const listingsInASync = called(/^GET .*\/schemas\?/);
  expect(listingsInASync).toBeGreaterThan(0);

  const servers = await test.step('a sync that is due runs once', async () => {
    await site.query('UPDATE "SyncState" SET "startedAt" = 1, "syncedAt" = 1');
    const started = await site.race('LOCK TABLE "SyncState" IN SHARE MODE', 3, () => site.start(3));
    await poll('SELECT id FROM "SyncState" WHERE "syncedAt" > 1 AND lease IS NULL').toHaveLength(1);
    expect(called(/^GET .*\/schemas\?/)).toBe(2 * listingsInASync);
    return started;
  });

  const end = await test.step('a grant is sent once', async () => {
    await site.bearer(ADMIN);
    const began = Date.now();
    succeeded(await servers[0].sql(`GRANT MODIFY ON TABLE ${ORDERS} TO \`${ANA}\``));
    await settled();
    // As long again as the first took, and some, so that it does not end before it is sent.
    const until = Date.now() + (Date.now() - began) + 3000;
    succeeded(
      await servers[1].sql(`GRANT SELECT ON TABLE ${ORDERS} TO \`${BOB}\` UNTIL '${new Date(until).toISOString()}'`),
    );
    await settled();
    await Promise.all(servers.map((server) => server.stop()));
    expect(called(/^PATCH /)).toBe(2);
    expect(await upstream.allows(BOB, ORDERS)).toBe(true);
    return until;
  });

  await test.step('an expiry is sent once', async () => {
    await setTimeout(end - Date.now());
    // A server sweeps as it starts.
    await site.race(LOCK_THE_LOG, 3, () => Promise.all(servers.map((server) => server.start())));
    await poll(`SELECT id FROM "Intent" WHERE door = 'expiry'`).not.toEqual([]);
    await settled();
    await Promise.all(servers.map((server) => server.stop()));
    expect(await site.query(`SELECT id FROM "IntentPart" WHERE action = 'revoke'`)).toHaveLength(1);
    expect(called(/^PATCH /)).toBe(3);
    expect(await upstream.allows(BOB, ORDERS)).toBe(false);
  });
  expect(called(/^GET .*\/schemas\?/)).toBe(2 * listingsInASync);
  await site.verify();
});
