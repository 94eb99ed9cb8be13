import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ADMIN, call, expect, PASSWORD, succeeded, test, type Server } from './rig';
import { ANA, CY, Ledger, ORDERS } from './rig/ledger';
import { cookieOf } from './rig/session';

const QUESTIONS = [
  `check?principal=${ANA}&privilege=SELECT&kind=TABLE&name=${ORDERS}`,
  `who-can?privilege=SELECT&kind=TABLE&name=${ORDERS}`,
  `reach?principal=${CY}&privilege=SELECT`,
  `reach?principal=${ANA}&privilege=SELECT&revision=2`,
  'search?q=drill',
  'activity',
  'security-events',
  'requests?box=decided',
];

test('a live installation moves from SQLite to PostgreSQL and back, with its answers, history and sign-ins', async ({
  newSite,
  request,
}) => {
  let site = await newSite('SQLite');
  let server = await site.server().start();
  const ledger = await Ledger.open(server);
  const cookie = await cookieOf(server, request, ADMIN);
  const answersOf = (asked: Server) =>
    Promise.all([
      ...QUESTIONS.map((path) => asked.api(path).then(succeeded)),
      asked.api('requests', undefined, CY).then(succeeded),
      call(`${asked.url}/api/console/session`, { headers: { cookie } }).then(succeeded),
    ]);

  for (const database of ['PostgreSQL', 'SQLite'] as const) {
    const [busy, quiet] = ['busy', 'quiet'].map((name) => join(site.folder, `${name}.backup`));

    await test.step(`a backup under load is one moment, and restores into ${database}`, async () => {
      const stop = ledger.load([server], [ledger.grantAndRevoke, ledger.askAndApprove]);
      await ledger.untilMore(10);
      const { revision, hash } = JSON.parse(await site.run('backup', busy, '--json').finally(stop));
      expect(ledger.revisions.at(-1)).toBeGreaterThan(revision);
      expect(statSync(busy).mode & 0o777).toBe(0o600);
      expect(readdirSync(site.folder).sort()).toEqual(['busy.backup', 'data']);
      const copy = await newSite(database);
      await copy.run('restore', busy);
      expect(await copy.verify()).toMatchObject({ revision, hash });
      const [approved, granted] = await Promise.all([
        copy.query(`SELECT id FROM "AccessRequest" WHERE status = 'approved' ORDER BY id`),
        copy.query('SELECT DISTINCT "requestId" AS id FROM "Grant" WHERE "requestId" IS NOT NULL ORDER BY 1'),
      ]);
      expect(approved).toEqual(granted);
    });

    await test.step(`on ${database}, the same tokens, session and password get the same answers`, async () => {
      const [before] = await Promise.all([answersOf(server), site.run('backup', quiet)]);
      await server.stop();
      const next = await newSite(database);
      await next.run('restore', quiet);
      for (const [principal, token] of site.tokens) next.tokens.set(principal, token);
      [site, server] = [next, await next.server().start()];
      expect(await answersOf(server)).toEqual(before);
      expect(await server.action(request, 'signIn', { email: ADMIN, password: PASSWORD })).toMatchObject({ ok: true });
      await ledger.askAndApprove(() => server);
      await ledger.audit(server);
    });
  }
  expect(new Set(ledger.statuses)).toEqual(new Set([200]));
});
