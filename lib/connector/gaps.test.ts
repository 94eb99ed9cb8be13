import { expect, test } from 'vitest';
import { ADMIN, ANA, BOB, namesIn, ORDERS } from '@/lib/access/testing';
import { executeSql } from '@/lib/sql/execute';
import { ANALYSTS, codesOf, factsOf, mirrorOf, SELECT_ORDERS, syncedAfter } from './mirror/testing';
import { syncStatus } from './status';
import { faults, upstreamAfter } from './testing';
import type { Fault } from './testing/proxy';

const ANA_READS = { principal: ANA, ...SELECT_ORDERS };
const OTHER = 'CREATE CATALOG hr; CREATE SCHEMA hr.people; CREATE TABLE hr.people.pay (id INT);';
const PAY = { privilege: 'SELECT', kind: 'TABLE', name: 'hr.people.pay' };

test('whatever call fails, the last good facts stay and the answers that rest on them say so', async () => {
  const { up, mirror } = await syncedAfter(`${ANALYSTS} ${OTHER} CREATE WORKSPACE w;
    ALTER CATALOG shop SET ISOLATED; ALTER CATALOG shop BIND WORKSPACE w`);
  const facts = await factsOf(mirror.store);
  const page = () => new Response('<html>Sign in</html>');
  const secondPageFails = (_: unknown, { path }: { path: string }) =>
    path.includes('page_token') ? new Response('', { status: 500 }) : Response.json({ next_page_token: 'next' });
  const failures = [
    { call: /\/catalogs\?/, fault: faults.status(500), isEverywhere: true },
    { call: /\/schemas\?.*shop/, fault: page },
    { call: /\/tables\?.*sales/, fault: secondPageFails },
    { call: /\/tables\?.*sales/, fault: () => Response.json({ next_page_token: 'again' }) },
    { call: /\/permissions\/table\/shop/, fault: faults.status(404) },
    { call: /\/permissions\/catalog\/shop/, fault: faults.status(403), code: 'INCOMPLETE' },
    { call: /\/bindings\/catalog\/shop/, fault: faults.status(429) },
    { call: /\/Users\?/, fault: faults.status(500), isEverywhere: true },
    { call: /\/Groups\?/, fault: () => Response.json({ totalResults: 5 }), isEverywhere: true },
  ];
  for (const { call, fault, code = 'STALE', isEverywhere } of failures) {
    up.heal();
    up.inject(call, fault, Infinity);
    expect(await mirror.sync(), `${call}`).toMatchObject({ status: code === 'STALE' ? 'partial' : 'ok', drift: 0 });
    expect(await factsOf(mirror.store), `${call}`).toEqual(facts);
    const answers = [
      await mirror.askAll('check', ANA_READS),
      await mirror.askAll('check', { ...ANA_READS, principal: BOB }),
      await mirror.askAll('whoCan', SELECT_ORDERS),
      await mirror.askAll('permissions', ORDERS),
      await mirror.askAll('reach', { principal: ANA, privilege: 'SELECT' }),
    ];
    expect(answers.map(codesOf), `${call}`).toEqual(answers.map(() => [code]));
    expect(codesOf(await mirror.askAll('whoCan', PAY)), `${call}`).toEqual(isEverywhere ? [code] : []);
  }
  expect(await mirror.sync()).toMatchObject({ changes: 0 });
  const { results } = await executeSql(await mirror.caller(), { sql: `SHOW GRANTS ON TABLE ${ORDERS.name}` });
  expect(results).toMatchObject([{ caveats: [{ code: 'STALE' }] }]);
  up.heal();
  await mirror.sync();
  expect((await mirror.askAll('reach', { principal: ANA, privilege: 'SELECT' })).caveats).toEqual([]);
});

test('what a listing skips is asked for by itself, and is not dropped', async () => {
  const { up, mirror } = await syncedAfter(ANALYSTS);
  up.inject(/\/(tables|Users)\?/, () => Response.json({}), Infinity);
  expect(await mirror.sync()).toMatchObject({ status: 'ok', changes: 0 });
});

test('a token that sees only a part takes nothing away, and is trusted where it sees all', async () => {
  const { up, mirror } = await syncedAfter(`${ANALYSTS} ${OTHER} GRANT SELECT ON TABLE ${PAY.name} TO analysts;
    GRANT BROWSE ON CATALOG shop TO \`${BOB}\`; CREATE CATALOG hidden;
    CREATE GROUP admins; ALTER GROUP admins ADD USER \`${BOB}\`;
    CREATE VIEW shop.sales.v AS SELECT * FROM ${PAY.name}; ALTER CATALOG hr OWNER TO \`${BOB}\``);
  const facts = await factsOf(mirror.store);
  up.tokenHolder.name = BOB;
  await up.run(`REVOKE SELECT ON TABLE ${PAY.name} FROM analysts`);
  expect(await mirror.sync()).toMatchObject({ status: 'ok', drift: 1 });
  expect(await factsOf(mirror.store)).toEqual(facts.filter((fact) => !fact.startsWith(`TABLE ${PAY.name} grants`)));
  const { caveats, ...whoCan } = await mirror.askAll('whoCan', SELECT_ORDERS);
  expect(namesIn(whoCan)).toEqual([ADMIN, ANA]);
  expect(caveats.map(({ message }) => message).join()).toMatch(/their groups.*grants on table shop.sales.orders/);
  expect(codesOf(await mirror.askAll('overview', { kind: 'CATALOG', name: 'hidden' }))).toEqual(['INCOMPLETE']);
});

test('READ METADATA on the metastore, through a group, is enough to see everything', async () => {
  const up = await upstreamAfter(`${ANALYSTS} CREATE GROUP auditors; CREATE GROUP nobody; CREATE GROUP robots;
    ALTER GROUP robots ADD USER \`${BOB}\`; ALTER GROUP auditors ADD GROUP robots; GRANT READ METADATA ON METASTORE TO auditors`);
  up.tokenHolder.name = BOB;
  const mirror = await mirrorOf(up.env);
  await mirror.sync();
  expect(await factsOf(mirror.store)).toEqual(await factsOf(up.store));
  expect((await mirror.askAll('reach', { principal: ANA, privilege: 'SELECT' })).caveats).toEqual([]);
});

test('while syncs fail altogether, every answer says since when', async () => {
  const { up, mirror } = await syncedAfter(ANALYSTS);
  up.inject(/./, faults.timeout(), 3);
  expect(await mirror.sync({}, { timeoutMs: 20 })).toMatchObject({
    status: 'failed',
    error: expect.stringContaining('no reply'),
  });
  up.inject(/\/tables\?/, faults.status(401), Infinity);
  expect(await mirror.sync()).toMatchObject({ status: 'failed', error: expect.stringContaining('credential') });
  const caveats = [
    { code: 'STALE', message: expect.stringContaining('No sync has succeeded since 2030-01-01 01:00 UTC') },
  ];
  expect(await mirror.askAll('check', ANA_READS)).toMatchObject({ allowed: true, caveats });
  expect(await mirror.ask(BOB, 'mirrorNotices', {})).toMatchObject({ caveats });
  up.heal();
  await mirror.sync();
  expect((await mirror.askAll('check', ANA_READS)).caveats).toEqual([]);
});

test('answers under a tag-based policy say so, also while the policies cannot be read', async () => {
  const { up, mirror } = await syncedAfter(ANALYSTS + OTHER);
  const policies = (type: string) => () => Response.json({ policies: [{ name: 'p', policy_type: type }] });
  up.inject(/policies\/SCHEMA\/shop.sales/, policies('POLICY_TYPE_DENY'));
  up.inject(/policies\/CATALOG\/hr/, policies('POLICY_TYPE_COLUMN_MASK'), Infinity);
  up.inject(/policies\/SCHEMA\/shop.sales/, faults.status(500), 3);
  up.inject(/policies/, () => Response.json({}), Infinity);
  for (const codes of [['UNEVALUATED'], ['UNEVALUATED', 'STALE'], []]) {
    await mirror.sync();
    expect(codesOf(await mirror.askAll('check', ANA_READS))).toEqual(codes);
    expect(codesOf(await mirror.askAll('whoCan', PAY))).toEqual(['FILTERED']);
  }
});

test('neither a caveat nor the state of the sync names what the viewer cannot see', async () => {
  const { up, mirror } = await syncedAfter(`${ANALYSTS} ${OTHER} CREATE VIEW shop.sales.v AS SELECT * FROM ${PAY.name};
    GRANT SELECT ON VIEW shop.sales.v TO analysts`);
  await mirror.run(`ALTER USER \`${ANA}\` SET ACCOUNT ADMIN`);
  up.inject(/\/permissions\/.*hr/, faults.status(500), Infinity);
  await mirror.sync();
  const answers = [
    await mirror.ask(ANA, 'check', { ...SELECT_ORDERS, name: 'shop.sales.v' }),
    await mirror.ask(ANA, 'reach', { privilege: 'SELECT' }),
    await syncStatus(await mirror.caller(ANA), mirror.settings),
  ];
  expect(answers.map(codesOf)).toEqual([['STALE'], ['STALE'], ['STALE']]);
  expect(JSON.stringify(answers)).not.toMatch(/\bhr\b/);
  expect(JSON.stringify(await syncStatus(await mirror.caller(), mirror.settings))).toContain(PAY.name);
});

test('what a real workspace holds besides neither fails a sync nor misleads', async () => {
  const up =
    await upstreamAfter(`${ANALYSTS} CREATE CATALOG system; CREATE CATALOG hive_metastore; CREATE CATALOG __internal;
    ALTER CATALOG shop SET ISOLATED; ALTER USER \`${BOB}\` DEACTIVATE`);
  const editing = (edit: (item) => object | false) => async (pass: () => Promise<Response>) =>
    new Response(JSON.stringify(await (await pass()).json(), (_, item) => (item && edit(item)) || item));
  const types = { system: 'SYSTEM_CATALOG', __internal: 'INTERNAL_CATALOG' };
  const builtIn = (item) => types[item.name] && { ...item, catalog_type: types[item.name], owner: 'System user' };
  const privilege_assignments = [
    { principal: '_workspace_users_dev_9007199254740993', privileges: ['SELECT', 'READ_SECRET'] },
    { principal: 'Cy@Example.com', privileges: ['SELECT'] },
    { principal: '', principal_id: 42, privileges: ['SELECT'] },
  ];
  const replies: [RegExp, Fault][] = [
    [/\/catalogs\?/, editing(builtIn)],
    [/\/tables\?/, editing((item) => item.table_id && { ...item, name: 'orders', table_type: 'NEW_SORT' })],
    [/\/schemas\?.*system/, () => Response.json({ schemas: [{ name: 'information_schema' }] })],
    [/\/permissions\/table/, () => Response.json({ privilege_assignments })],
    [/\/bindings\/catalog\/shop/, () => new Response('{"bindings": [{"workspace_id": 9007199254740993}]}')],
    [/clean-rooms|hive_metastore|__internal|policies\/CATALOG\/system/, faults.status(400)],
    [/effective-permissions/, faults.status(404)],
  ];
  for (const [call, reply] of replies) up.inject(call, reply, Infinity);
  const mirror = await mirrorOf(up.env);
  expect(await mirror.sync()).toMatchObject({ status: 'ok', problems: [] });
  const facts = (await factsOf(mirror.store)).join('\n');
  expect(facts).not.toMatch(/hive_metastore|__internal|information_schema/);
  expect(facts).toMatch(/shop is bound to 9007199254740993[^]*grants READ SECRET/);
  const whoCan = await mirror.askAll('whoCan', SELECT_ORDERS);
  expect([namesIn(whoCan), codesOf(whoCan)]).toEqual([[ADMIN, 'cy@example.com'], ['UNKNOWN_MEMBERS']]);
  const system = await mirror.askAll('whoCan', { privilege: 'USE CATALOG', kind: 'CATALOG', name: 'system' });
  expect(system.caveats).toMatchObject([{ message: expect.stringContaining('Databricks runs catalog system') }]);
  expect(codesOf(await mirror.askAll('reach', { principal: ANA, privilege: 'SELECT' }))).toEqual(['UNKNOWN_MEMBERS']);

  // Silence on who is active brings nobody back.
  up.inject(
    /\/Users\?/,
    editing((item) => item.userName && { ...item, active: undefined }),
  );
  expect(await mirror.sync()).toMatchObject({ status: 'ok', changes: 0 });
});
