import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../fixtures/actions';
import { ADMIN, call, DATABASES, expect, PASSWORD, succeeded, test } from './rig';
import { ANA, BOB, CY, importOf, Ledger, ORDERS } from './rig/ledger';
import { cookieOf } from './rig/session';

/** The program in the manual, which shares nothing with the product. */
function checkChain(input: string) {
  const [, program] = /```python\n([^`]+)```/.exec(readFileSync(join(ROOT, 'docs/audit.md'), 'utf8'));
  const { stdout, stderr } = spawnSync('python3', ['-c', program], { input, encoding: 'utf8' });
  return (stdout + stderr).trim();
}

for (const database of DATABASES) {
  test(`on ${database}, the log can be verified and exported, and refusals are on record`, async ({
    newSite,
    request,
  }) => {
    const site = await newSite(database);
    const server = await site.server().start();
    const ledger = await Ledger.open(server);
    const cookie = await cookieOf(server, request, ADMIN);
    await ledger.importing(cookie, 600)(() => server);
    succeeded(await server.sql(`COMMENT ON TABLE ${ORDERS} IS 'Größe 🧾 "a" \\\\ b\u2028c\nd\u0085\u007f'`));

    const stop = ledger.load([server], [ledger.grantAndRevoke]);
    const kept = await site.verify().finally(stop);
    await ledger.grantAndRevoke(() => server);

    await test.step('the export is the same by every way, and proves its own chain', async () => {
      const [{ hash }] = await site.query('SELECT hash FROM "Revision" ORDER BY id DESC LIMIT 1');
      const exported = async (path: string, headers: Record<string, string>) =>
        (await fetch(server.url + path, { headers })).text();
      const lines = (await site.cli('log')).stdout;
      expect(await exported('/api/v1/log', await site.bearer(ADMIN))).toBe(lines);
      expect(await exported('/api/console/log', { cookie })).toBe(lines);
      expect(checkChain(lines)).toBe(hash);
      expect(checkChain(lines.replace('SELECT', 'MODIFY'))).toMatch(/^The chain breaks at revision/);
      const rest = await exported(`/api/v1/log?after=${kept.revision}`, await site.bearer(ADMIN));
      expect(JSON.parse(rest.split('\n')[0])).toMatchObject({ id: kept.revision + 1, previousHash: kept.hash });
      expect(checkChain(rest)).toBe(hash);
      for (const path of ['log', 'security-events']) expect((await server.api(path, undefined, CY)).status).toBe(403);
    });

    await test.step('sign-ins, token changes and the refusals of every door are recorded', async () => {
      const newest = async () => succeeded(await server.api('security-events?limit=1')).items[0];
      const recorded = async (what: string, act: () => Promise<unknown>, event: object) => {
        const before = await newest();
        await act();
        const after = await newest();
        expect.soft(after.id > before.id ? after : {}, what).toMatchObject(event);
      };
      const refused = { event: 'write refused', actor: CY };
      await site.bearer(BOB);
      const act = (name: string, input?: object) => () => server.action(request, name, input);
      const rest = (method: string, path: string, body: object) => async () =>
        call(server.url + path, { method, headers: await site.bearer(CY), body: JSON.stringify(body) });

      await recorded('a token', act('createToken', { label: 'Short-lived' }), { event: 'token made', actor: ADMIN });
      const [id] = (await newest()).detail.split(' ');
      await recorded('its end', act('revokeToken', { id }), { event: 'token revoked', detail: id });
      await recorded('signing out', act('signOut'), { event: 'signed out', actor: ADMIN });
      await recorded('a guess', act('signIn', { email: ADMIN, password: 'not the password' }), {
        event: 'sign-in refused',
        address: '127.0.0.1',
      });
      await recorded('signing in', act('signIn', { email: ADMIN, password: PASSWORD }), {
        event: 'signed in',
        actor: ADMIN,
      });

      const grant = `GRANT SELECT ON TABLE ${ORDERS} TO \`${CY}\``;
      const wish = { kind: 'TABLE', name: ORDERS, privileges: ['SELECT'], reason: 'For a drill' };
      const own = succeeded(await server.api('requests', wish, CY));
      await recorded('SQL', () => server.sql(grant, CY), { ...refused, door: 'api', address: '127.0.0.1' });
      await recorded('the command line', () => site.cli('sql', '--as', CY, '-e', grant), { ...refused, door: 'cli' });
      await recorded(
        'REST',
        rest('PATCH', `/api/2.1/unity-catalog/permissions/table/${ORDERS}`, {
          changes: [{ principal: CY, add: ['SELECT'] }],
        }),
        refused,
      );
      await recorded('SCIM', rest('POST', '/api/2.0/preview/scim/v2/Users', { userName: 'new@example.com' }), refused);
      await recorded("one's own request", () => server.api(`requests/${own.id}/approve`, {}, CY), refused);
      await recorded('an unseen request', () => server.api(`requests/${own.id}/approve`, {}, BOB), {
        ...refused,
        actor: BOB,
      });
      await recorded('a revert', () => server.api('revert', { revision: 2 }, CY), refused);
      await recorded('offboarding', () => server.api('offboard', { principal: ANA }, CY), refused);
      await recorded(
        'a review',
        () => server.api('reviews', { kind: 'CATALOG', name: 'shop', due: '2999-01-01' }, CY),
        refused,
      );
      const body = new FormData();
      body.set('file', new File([importOf('refused', 1)], 'grants.csv'));
      body.set('previewed', '1');
      const headers = { cookie: await cookieOf(server, request, CY), 'x-requested-with': 'drill', origin: server.url };
      await recorded('an import', () => call(`${server.url}/api/console/import`, { method: 'POST', headers, body }), {
        ...refused,
        door: 'console',
      });
      await recorded('a webhook', act('registerWebhook', { name: 'Mine', format: 'generic', url: server.url }), {
        ...refused,
        door: 'console',
      });

      const csv = await site.run('security-events', '--csv');
      expect(csv).toBe(succeeded(await server.api('security-events?format=csv')).trim());
      expect(csv).toContain('sign-in refused');
      expect(csv).not.toMatch(/glt_|not the password/);
    });

    await test.step('a grant made behind its back is found', async () => {
      await site.query(`UPDATE "Grant" SET privilege = 'MODIFY' WHERE id = (SELECT max(id) FROM "Grant")`);
      const { exitCode, stdout } = await site.cli('verify', '--hash', kept.hash);
      expect(exitCode).toBe(1);
      expect(stdout).toMatch(/^Grant \d+ is .*MODIFY.*, but revision \d+ left .*SELECT.*\nThe database is not as/);
    });
  });
}
