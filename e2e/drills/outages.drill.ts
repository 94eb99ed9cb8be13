import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { runOn } from '../../lib/store/testing/databases';
import { ADMIN, call, DATABASES, expect, FULL, LOCK_THE_LOG, succeeded, test, type Server } from './rig';
import { ANA, BOB, Ledger, ORDERS, SHOP } from './rig/ledger';
import { startRelay } from './rig/relay';
import { cookieOf } from './rig/session';

const REVOKE = `REVOKE SELECT ON TABLE ${ORDERS} FROM \`${ANA}\``;
const GRANT = `GRANT SELECT ON TABLE ${ORDERS} TO \`${ANA}\``;

async function expectUnavailable(server: Server, message = '') {
  const replies = await Promise.all([
    server.check(ANA, ORDERS),
    server.sql('CREATE CATALOG refused'),
    call(`${server.url}/healthz`),
  ]);
  const unavailable = { status: 503, body: { error_code: 'UNAVAILABLE', message: expect.stringContaining(message) } };
  expect(replies).toMatchObject([unavailable, unavailable, unavailable]);
}

test('PostgreSQL restarts under load: calls get 503, and the servers recover by themselves', async ({
  newSite,
  postgres,
  request,
}) => {
  const site = await newSite('PostgreSQL');
  const servers = await site.start(3);
  const ledger = await Ledger.open(servers[0]);
  const cookie = await cookieOf(servers[0], request, ADMIN);
  const stop = ledger.load(servers, [
    ledger.grantAndRevoke,
    ledger.grantAndRevoke,
    ledger.askAndApprove,
    ledger.askAndApprove,
  ]);
  try {
    for (let round = 0; round < (FULL ? 10 : 2); round++) {
      await ledger.untilMore(15);
      for (const server of servers) expect(await server.allows(ANA, ORDERS)).toBe(true);
      // Pages are being rendered as it goes, and each is asked for until it fails.
      const failures = Array.from({ length: 8 }, async () => {
        let status = 200;
        while (status === 200) ({ status } = await call(`${servers[0].url}/catalog`, { headers: { cookie } }));
        return status;
      });
      await postgres.stop(round % 2 === 0 ? 'immediate' : 'fast');
      expect(new Set(await Promise.all(failures))).toEqual(new Set([503]));
      for (const server of servers) await expectUnavailable(server);
      for (const path of ['/api/2.1/unity-catalog/catalogs', '/api/2.0/preview/scim/v2/Users']) {
        expect.soft((await servers[1].api(path)).status, path).toBe(503);
      }
      for (const path of ['/api/console/session', '/catalog']) {
        expect
          .soft((await call(servers[1].url + path, { headers: { cookie }, redirect: 'manual' })).status, path)
          .toBe(503);
      }
      await postgres.start();
      for (const server of servers) await server.untilHealthy();
    }
    await ledger.untilMore(15);
  } finally {
    await stop();
  }
  expect(new Set(ledger.statuses)).toEqual(new Set([200, 503]));
  for (const server of servers) await ledger.audit(server);
  await site.verify();
});

test('a network that loses a reply or hangs gives 503 and never a stale yes', async ({ newSite, afterwards }) => {
  const site = await newSite('PostgreSQL');
  const relay = await startRelay(site.databaseUrl);
  afterwards(relay.close);
  const server = await site.server({ DATABASE_URL: relay.url }).start();
  const ledger = await Ledger.open(server);

  await test.step('a commit whose reply is lost is not called a failure, and is honoured', async () => {
    relay.loseNextCommitReply();
    expect(await server.sql(REVOKE)).toMatchObject({
      status: 503,
      body: { message: expect.stringContaining('did not confirm') },
    });
    expect(await server.allows(ANA, ORDERS)).toBe(false);
    succeeded(await server.sql(GRANT));
  });

  await test.step('calls end while the database hangs, and work again afterwards', async () => {
    const stop = ledger.load([server], Array(6).fill(ledger.grantAndRevoke));
    await ledger.untilMore(10);
    relay.hang();
    await Promise.all([expectUnavailable(server), site.run('sql', '-e', REVOKE), stop()]);
    relay.heal();
    await server.untilHealthy();
    expect(await server.allows(ANA, ORDERS)).toBe(false);
    succeeded(await server.sql(GRANT));
    await ledger.audit(server);
    await site.verify();
  });

  if (!FULL) return;
  await test.step('a write that waits long for a lock is not taken for a hang', async () => {
    const holder = await site.connect();
    await holder.query(`BEGIN; ${LOCK_THE_LOG}`);
    const [reply] = await Promise.all([
      server.sql(REVOKE),
      holder.query('SELECT pg_sleep(15)').then(() => holder.end()),
    ]);
    succeeded(reply);
  });

  await test.step('SIGTERM ends a server whose database hangs', async () => {
    relay.hang();
    server.server.kill('SIGTERM');
    expect(await once(server.server, 'close')).toEqual([0, null]);
  });
});

test('a server that freezes in a write holds the others up only for a while', async ({ newSite }) => {
  const site = await newSite('PostgreSQL');
  const shortened = FULL ? '' : '?idle_in_transaction_session_timeout=2000';
  await site.run('sql', '-e', SHOP);
  const frozen = await site.server({ DATABASE_URL: site.databaseUrl + shortened }).start();
  await site.bearer(ADMIN);
  const holder = await site.connect();
  await holder.query(`BEGIN; ${LOCK_THE_LOG}`);
  const { writing } = await site.race('SELECT', 1, async () => ({
    writing: frozen.sql(`GRANT SELECT ON TABLE ${ORDERS} TO \`${BOB}\``),
  }));
  frozen.server.kill('SIGSTOP');
  await holder.end();

  await site.run('sql', '-e', REVOKE);
  frozen.server.kill('SIGCONT');
  expect((await writing).status).toBe(503);
  expect([await frozen.allows(ANA, ORDERS), await frozen.allows(BOB, ORDERS)]).toEqual([false, false]);
});

for (const database of DATABASES) {
  test(`${database} is restored under a running server, which refuses it until restarted`, async ({
    newSite,
    postgres,
  }) => {
    const site = await newSite(database);
    const file = join(site.folder, 'before.backup');
    const server = await site.server().start();
    succeeded(await server.sql(SHOP + REVOKE));
    await site.run('backup', file);
    const { revision } = succeeded(await server.sql(GRANT));

    if (database === 'SQLite') rmSync(site.env.GRANTLINE_DATA_DIR, { recursive: true });
    else {
      const name = new URL(site.databaseUrl).pathname.slice(1);
      await runOn(postgres.url, `DROP DATABASE ${name} WITH (FORCE)`);
      await runOn(postgres.url, `CREATE DATABASE ${name}`);
    }
    await site.run('restore', file);
    // Behind the server's revision, then at it, then past it.
    await expectUnavailable(server, 'Restart Grantline');
    for (const reached of [revision, revision + 1]) {
      expect(JSON.parse(await site.run('sql', '--json', '-e', `CREATE CATALOG c${reached}`)).revision).toBe(reached);
      await expectUnavailable(server, 'Restart Grantline');
    }
    await server.restart();
    expect(await server.allows(ANA, ORDERS)).toBe(false);

    await test.step('and refuses it when a newer program has upgraded it', async () => {
      await site.query(`INSERT INTO _migrations VALUES ('9999-future.sql')`);
      await expectUnavailable(server, 'newer than this program');
      await server.stop();
      for (const args of [['serve'], ['backup', file]]) {
        expect(await site.cli(...args)).toMatchObject({
          exitCode: 2,
          stderr: expect.stringContaining('newer than this program'),
        });
      }
    });
  });
}
