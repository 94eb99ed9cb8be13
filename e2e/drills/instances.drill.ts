import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { startMailServer } from '../../lib/notifications/testing/peers';
import { expect, FULL, LOCK_THE_LOG, succeeded, test } from './rig';
import { ANA, BOB, CY, importOf, Ledger, ORDERS } from './rig/ledger';

const ROUNDS = FULL ? 100 : 6;

test('three servers on one PostgreSQL act as one', async ({ newSite, afterwards }) => {
  const smtp = await startMailServer();
  afterwards(smtp.close);
  const site = await newSite('PostgreSQL');
  const env = { GRANTLINE_SMTP_URL: smtp.url, GRANTLINE_MAIL_FROM: 'grantline@example.com' };

  const servers = await test.step('they migrate and set up once', async () => {
    const started = await site.race(`SELECT pg_advisory_xact_lock(hashtext('grantline migrations'))`, 3, () =>
      site.start(3, env),
    );
    expect(await site.query('SELECT door FROM "Revision"')).toEqual([{ door: 'setup' }]);
    return started;
  });
  const [first, second] = servers;
  const ledger = await Ledger.open(first);

  await test.step('concurrent grants, revokes and approvals are all kept, and a slow import gets its turn', async () => {
    const { grantAndRevoke, askAndApprove } = ledger;
    const stop = ledger.load(servers, [grantAndRevoke, grantAndRevoke, grantAndRevoke, askAndApprove, askAndApprove]);
    const file = join(site.folder, 'grants.csv');
    writeFileSync(file, importOf('slow', FULL ? 20_000 : 2000));
    await Promise.all([ledger.untilMore(ROUNDS * 15), site.run('import', file)]).finally(stop);
    expect(new Set(ledger.statuses)).toEqual(new Set([200]));
    expect(new Set(ledger.revisions).size).toBe(ledger.revisions.length);
    for (const server of servers) await ledger.audit(server);
  });

  await test.step('a revoke that one acknowledges is honoured by the very next check on the others', async () => {
    for (let round = 0; round < ROUNDS; round++) {
      const [writer, ...others] = [0, 1, 2].map((n) => servers[(round + n) % 3]);
      const answers = () => Promise.all(others.map((other) => other.allows(BOB, ORDERS)));
      succeeded(await writer.sql(`GRANT SELECT ON TABLE ${ORDERS} TO \`${BOB}\``));
      expect(await answers()).toEqual([true, true]);
      succeeded(await writer.sql(`REVOKE SELECT ON TABLE ${ORDERS} FROM \`${BOB}\``));
      expect(await answers()).toEqual([false, false]);
    }
  });

  await test.step('whoever loses MANAGE gets no write in after it', async () => {
    const outcomes: number[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      const table = `shop.sales.managed${round}`;
      succeeded(await first.sql(`CREATE TABLE ${table} (id INT); GRANT MANAGE ON TABLE ${table} TO \`${CY}\``));
      // All three have been authorized, and wait to be saved.
      const [revoke, ...writes] = await site.race(LOCK_THE_LOG, 3, () =>
        Promise.all([
          first.sql(`REVOKE MANAGE ON TABLE ${table} FROM \`${CY}\``),
          ...[ANA, BOB].map((user, n) => servers[n + 1].sql(`GRANT SELECT ON TABLE ${table} TO \`${user}\``, CY)),
        ]),
      );
      for (const [n, { status, body }] of writes.entries()) {
        if (status === 200) expect(body.revision).toBeLessThan(succeeded(revoke).revision);
        else expect(body.error_code).toBe('PERMISSION_DENIED');
        expect(await second.allows([ANA, BOB][n], table)).toBe(status === 200);
        outcomes.push(status);
      }
    }
    expect(outcomes).toContain(403);
  });

  await test.step('of three approvals of one request, one counts', async () => {
    const wish = { kind: 'TABLE', name: ORDERS, privileges: ['SELECT'], reason: 'For a drill' };
    const { id } = succeeded(await first.api('requests', wish, CY));
    const replies = await site.race(LOCK_THE_LOG, 3, () =>
      Promise.all(servers.map((server) => server.api(`requests/${id}/approve`, {}))),
    );
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409, 409]);
    expect(await site.query(`SELECT id FROM "Grant" WHERE "requestId" = '${id}'`)).toHaveLength(1);
  });

  await test.step('each mail is sent once', async () => {
    await expect.poll(() => site.query('SELECT id FROM "Outbox"'), { intervals: [200] }).toEqual([]);
    const notices = await site.query('SELECT id FROM "Notification"');
    expect(notices.length).toBeGreaterThan(4);
    expect(smtp.mails).toHaveLength(notices.length);
    expect(new Set(smtp.mails.map(({ mail }) => mail.messageId)).size).toBe(notices.length);
  });

  await test.step('an expiry is recorded once', async () => {
    await Promise.all(servers.slice(1).map((server) => server.stop()));
    const until = new Date(Date.now() + 2000).toISOString();
    succeeded(await first.sql(`GRANT SELECT ON TABLE ${ORDERS} TO \`${BOB}\` UNTIL '${until}'`));
    await Promise.all([first.stop(), setTimeout(2000)]);
    // A server sweeps as it starts.
    await site.race(LOCK_THE_LOG, 3, () => Promise.all(servers.map((server) => server.start())));
    await Promise.all(servers.map((server) => server.stop()));
    expect(await site.query(`SELECT "changeCount" FROM "Revision" WHERE door = 'expiry'`)).toEqual([
      { changeCount: 1 },
    ]);
  });

  const { revision } = await site.verify();
  console.log(`${ledger.acknowledged} concurrent changes were acknowledged; the log has ${revision} revisions.`);
});
