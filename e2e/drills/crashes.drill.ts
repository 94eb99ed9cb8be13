import { once } from 'node:events';
import { mkdirSync, readdirSync } from 'node:fs';
import { request as httpRequest } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import fc from 'fast-check';
import { runOn } from '../../lib/store/testing/databases';
import { ADMIN, call, DATABASES, expect, FULL, succeeded, test } from './rig';
import { ANA, Ledger, ORDERS } from './rig/ledger';
import { giveToPostgres } from './rig/postgres';
import { cookieOf } from './rig/session';
import { mountSmallDisk } from './rig/small-disk';

const KILLS = FULL ? 100 : 3;

for (const database of DATABASES) {
  test(`on ${database}, ${KILLS} kills lose nothing that was acknowledged, and SIGTERM drains`, async ({
    newSite,
    request,
  }) => {
    const site = await newSite(database);
    const server = await site.server().start();
    const ledger = await Ledger.open(server);
    const loads = [
      Array(4).fill(ledger.grantAndRevoke),
      [ledger.importing(await cookieOf(server, request, ADMIN))],
      Array(4).fill(ledger.askAndApprove),
    ];
    const delays = fc.sample(fc.noBias(fc.nat(400)), { seed: 9, numRuns: KILLS });
    let cutShort = 0;
    for (const [round, delay] of delays.entries()) {
      const stop = ledger.load([server], loads[round % 3]);
      const before = ledger.statuses.length;
      // Approvals come third in their lanes.
      await ledger.untilMore([1, 1, 9][round % 3]).then(() => setTimeout(delay));
      await Promise.all([server.stop('SIGKILL'), stop()]);
      if (ledger.statuses.slice(before).includes(0)) cutShort++;
      await server.start();
      await ledger.audit(server);
    }
    expect(ledger.statuses).not.toContain(503);
    expect(cutShort).toBeGreaterThan(KILLS / 2);

    await test.step('SIGTERM', async () => {
      const headers = { ...(await site.bearer(ADMIN)), 'content-type': 'application/json', expect: '100-continue' };
      const begun = httpRequest(`${server.url}/api/v1/sql`, { method: 'POST', headers });
      await once(begun, 'continue');
      const exit = once(server.server, 'close');
      server.server.kill('SIGTERM');
      await expect.poll(async () => (await call(`${server.url}/healthz`)).status, { intervals: [20] }).toBe(0);
      begun.end(JSON.stringify({ sql: 'CREATE CATALOG last' }));
      const [response] = await once(begun, 'response');
      const { revision } = succeeded({ status: response.statusCode, body: await json(response) });
      expect(await exit).toEqual([0, null]);
      expect(await site.verify()).toMatchObject({ revision });
      console.log(
        `${database}: ${cutShort} of ${KILLS} kills cut a change short; ${ledger.acknowledged} were acknowledged, in ${revision} revisions.`,
      );
    });
  });

  test(`on ${database}, a full disk is a clear error and corrupts nothing`, async ({
    newSite,
    postgres,
    afterwards,
    request,
  }) => {
    test.skip(process.platform !== 'linux', 'The small disk is a mount namespace.');
    const disk = await mountSmallDisk(48);
    afterwards(disk.dispose);
    if (database === 'PostgreSQL') {
      mkdirSync(join(disk.fromOutside, 'tables'));
      giveToPostgres(`${disk.fromOutside}/`);
      await postgres.stop('fast');
      await postgres.start(disk.prefix);
      await runOn(postgres.url, `CREATE TABLESPACE small LOCATION '${join(disk.path, 'tables')}'`);
    }
    const site = await newSite(database, 'TABLESPACE small');
    if (database === 'PostgreSQL') {
      afterwards(async () => {
        await runOn(postgres.url, `DROP DATABASE ${new URL(site.databaseUrl).pathname.slice(1)} WITH (FORCE)`);
        await runOn(postgres.url, 'DROP TABLESPACE small');
      });
    }
    site.prefix = disk.prefix;
    const server = await site.server({ GRANTLINE_DATA_DIR: join(disk.path, 'data') }).start();
    site.env.GRANTLINE_DATA_DIR = join(disk.path, 'data');
    const ledger = await Ledger.open(server);
    const bigImport = ledger.importing(await cookieOf(server, request, ADMIN), 3000);
    const full = { status: 503, body: { message: expect.stringContaining('disk is full, and nothing was saved') } };

    disk.fillUpBut(100_000);
    expect(await bigImport(() => server)).toMatchObject(full);
    disk.fillUpBut(0);
    const padding = 'A comment, to use up what room the tables have left. ';
    let [reply, saved] = [undefined, 0];
    while ((reply = await server.sql(`CREATE CATALOG filler${saved} COMMENT '${padding.repeat(30)}'`)).status === 200)
      saved++;
    expect(reply).toMatchObject(full);
    expect(await server.allows(ANA, ORDERS)).toBe(true);

    disk.fillUpBut(0);
    expect(await site.cli('backup', join(disk.path, 'no-room'))).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('no space left'),
    });
    expect(readdirSync(disk.fromOutside).filter((name) => name.startsWith('no-room'))).toEqual([]);

    disk.makeRoom();
    succeeded(await server.sql(`CREATE CATALOG filler${saved}; CREATE SCHEMA shop.import0_of_3000`));
    succeeded(await bigImport(() => server));
    await site.verify();
  });
}
