import { expect, test, vi } from 'vitest';
import { ANA, ORDERS, SHOP } from '@/lib/access/testing';
import { Lease, LEASE_MS, syncStateOf } from './lease';
import { codesOf, factsOf, HOUR, mirrorOf, SELECT_ORDERS, syncedAfter } from './mirror/testing';
import { syncJob } from './schedule';
import { requestSync, setSchedule, syncStatus } from './status';
import { sync } from './sync';
import { faults, upstreamAfter, UPSTREAM_TOKEN } from './testing';

test('servers sync once between them, when it is due or an account admin asks', async () => {
  const up = await upstreamAfter(SHOP);
  const mirror = await mirrorOf(
    up.env,
    'CREATE USER `ops@example.com`; ALTER USER `ops@example.com` SET ACCOUNT ADMIN',
  );
  const { store, settings, clock } = mirror;
  const admin = await mirror.caller('ops@example.com');
  const syncsAfter = async (ms: number) => {
    clock.now += ms;
    const jobs = [syncJob(store, settings), syncJob(store, settings)];
    await Promise.all(jobs.map((job) => job.run()));
    await vi.waitFor(async () => {
      const { progress, nextAt } = await syncStatus(admin, settings);
      expect([progress, (nextAt ?? Infinity) > clock.now]).toEqual([null, true]);
    }, 20_000);
    await Promise.all(jobs.map((job) => job.finish?.()));
    return up.calls.filter(({ path }) => path.endsWith('/Me')).length;
  };
  expect([await syncsAfter(0), await syncsAfter(HOUR - 1), await syncsAfter(1)]).toEqual([1, 1, 2]);
  await setSchedule(admin, { everyMinutes: 0 });
  expect(await syncsAfter(26 * HOUR)).toBe(2);
  expect(codesOf(await mirror.askAll('whoCan', SELECT_ORDERS))).toEqual(['STALE']);
  expect(JSON.stringify(await requestSync(admin, settings, {}))).not.toContain(UPSTREAM_TOKEN);
  expect(await syncsAfter(0)).toBe(3);
  expect(codesOf(await mirror.askAll('whoCan', SELECT_ORDERS))).toEqual([]);

  const ana = await mirror.caller(ANA);
  for (const call of [
    () => syncStatus(ana, settings),
    () => requestSync(ana, settings, {}),
    () => setSchedule(ana, { everyMinutes: 5 }),
  ]) {
    await expect(call()).rejects.toMatchObject({ code: 'PERMISSION_DENIED' });
  }
});

test('until a first sync succeeds, nothing can be changed and every answer says so', async () => {
  const up = await upstreamAfter(SHOP);
  const mirror = await mirrorOf(up.env, SHOP);
  const { store, settings } = mirror;
  const start = async (withSettings?: typeof settings) => {
    const job = syncJob(store, withSettings);
    await job.run();
    await job.finish?.();
  };
  const revoke = `REVOKE SELECT ON TABLE ${ORDERS.name} FROM \`${ANA}\``;
  up.inject(/./, faults.status(401), Infinity);
  await start(settings);
  for (const change of [revoke, 'REVOKE USE CATALOG ON CATALOG main FROM `account users`', `DROP USER \`${ANA}\``])
    await expect(mirror.run(change)).rejects.toThrow('no sync has succeeded yet');
  await mirror.run(`ALTER USER \`${ANA}\` SET ACCOUNT ADMIN`);
  expect(codesOf(await mirror.askAll('whoCan', SELECT_ORDERS))).toEqual(['STALE']);

  await start();
  expect(await mirror.run(revoke)).not.toHaveProperty('waiting');
  await start(settings);
  up.heal();
  await mirror.sync();
  await start();
  expect(codesOf(await mirror.askAll('whoCan', SELECT_ORDERS))).toEqual([]);
  expect(await mirror.run(revoke)).toMatchObject({ waiting: { parts: 1 } });
});

test('the lease of a sync that crashed runs out', async () => {
  const { mirror } = await syncedAfter(SHOP);
  const { store, settings, clock } = mirror;
  await Lease.take(store, await syncStateOf(store.db));
  clock.now += LEASE_MS - 1;
  expect(await sync(store, settings)).toBeNull();
  clock.now += 1;
  expect(await sync(store, settings)).toMatchObject({ status: 'ok' });
});

test('a sync that stalled and lost its lease saves nothing', async () => {
  const { up, mirror } = await syncedAfter(SHOP);
  up.inject(/\/permissions\/table/, async (pass) => {
    const reply = await pass();
    await up.run('CREATE CATALOG later');
    await mirror.sync();
    return reply;
  });
  expect(await mirror.sync()).toMatchObject({ status: 'failed', error: expect.stringContaining('taken over') });
  expect(await factsOf(mirror.store)).toEqual(await factsOf(up.store));
  expect(await syncStatus(await mirror.caller(), mirror.settings)).toMatchObject({
    last: { status: 'ok' },
    caveats: [],
  });
});

test('a server that stops ends its sync at once, and frees the lease', async () => {
  const { up, mirror } = await syncedAfter(SHOP);
  const stopping = new AbortController();
  up.inject(/\/tables\?/, (pass, call) => (stopping.abort(), faults.timeout()(pass, call)));
  expect(await mirror.sync({ signal: stopping.signal })).toBeNull();
  expect(await sync(mirror.store, mirror.settings)).toMatchObject({ status: 'ok', changes: 0 });
});
