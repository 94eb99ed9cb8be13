import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ADMIN, ANA, BOB, DAY, namesIn, ORDERS, SHOP, START } from '@/lib/access/testing';
import { setUpIfNew } from '@/lib/auth/set-up';
import { decodeDetails } from '@/lib/commands/details';
import { Draft } from '@/lib/commands/draft';
import { lookUp, lookUpPrincipal } from '@/lib/evaluator/names';
import { write } from '@/lib/gate/gate';
import { Dice, runs } from '@/lib/proof/testing/dice';
import { dispatch } from '@/lib/rest/dispatch';
import { metastoreUuid } from '@/lib/rest/securable-type';
import { operatorOf } from '@/lib/server/operator';
import { runScript } from '@/lib/sql/run';
import type { Store } from '@/lib/store/store';
import { openTestStore } from '@/lib/store/testing';
import { ANALYSTS, factsOf, mirrorOf, SELECT_ORDERS, syncedAfter } from './mirror/testing';
import { faults, upstreamAfter } from './testing';

const POLICY = { maxDays: 7, twoApprovers: true, emails: [], webhooks: [] };

const EVERY_KIND = `${ANALYSTS}
  CREATE SERVICE PRINCIPAL etl; CREATE GROUP staff; CREATE GROUP nobody; ALTER GROUP staff ADD GROUP analysts;
  ALTER GROUP staff ADD SERVICE PRINCIPAL etl; ALTER USER \`${BOB}\` DEACTIVATE;
  CREATE STORAGE CREDENTIAL keys; CREATE SERVICE CREDENTIAL vault; CREATE CONNECTION pg TYPE postgresql;
  CREATE EXTERNAL LOCATION lake URL 's3://lake/raw' WITH (STORAGE CREDENTIAL keys);
  CREATE FOREIGN CATALOG crm USING CONNECTION pg; CREATE EXTERNAL METADATA dashboard; CREATE CLEAN ROOM room;
  CREATE PROVIDER acme; CREATE RECIPIENT partner; CREATE SHARE feed; ALTER SHARE feed ADD TABLE ${ORDERS.name};
  GRANT SELECT ON SHARE feed TO RECIPIENT partner;
  CREATE FUNCTION shop.sales.hide(x STRING) RETURNS STRING RETURN '***';
  CREATE FUNCTION shop.sales.mine(x INT) RETURNS BOOLEAN RETURN x IN (SELECT id FROM ${ORDERS.name});
  CREATE TABLE shop.sales.\`a#b?%é\` (id INT, card STRING COMMENT 'Secret' MASK shop.sales.hide) COMMENT 'Cards';
  CREATE TABLE shop.sales.regions (id INT) WITH ROW FILTER shop.sales.mine ON (id);
  CREATE EXTERNAL TABLE shop.sales.logs (id INT) LOCATION 's3://lake/raw/logs';
  CREATE VIEW shop.sales.recent AS SELECT shop.sales.hide(id) FROM ${ORDERS.name};
  CREATE MATERIALIZED VIEW shop.sales.totals AS SELECT * FROM shop.sales.recent;
  CREATE VOLUME shop.sales.files; CREATE MODEL shop.sales.churn;
  GRANT EXECUTE ON MODEL shop.sales.churn TO etl; GRANT READ FILES ON EXTERNAL LOCATION lake TO staff;
  GRANT ACCESS ON SERVICE CREDENTIAL vault TO etl; GRANT CREATE CATALOG ON METASTORE TO staff;
  GRANT ALL PRIVILEGES ON SCHEMA shop.sales TO staff; ALTER VIEW shop.sales.recent OWNER TO staff;
  CREATE WORKSPACE dev; ALTER CATALOG shop SET ISOLATED; ALTER CATALOG shop BIND WORKSPACE dev READ ONLY;`;

const idOf = (store: Store, ref = ORDERS) => store.read((state) => lookUp(state, ref)?.id);
const principalOf = (store: Store, name: string) => store.read((state) => lookUpPrincipal(state, name));
const detailsOf = async (store: Store, ref = ORDERS) =>
  decodeDetails(await store.readDetails([(await idOf(store, ref)) ?? 0]));

test('every kind is mirrored through 429s, 503s, empty pages and a lost reply, and a repeat changes nothing', async () => {
  const up = await upstreamAfter(EVERY_KIND);
  const mirror = await mirrorOf(up.env);
  up.inject(/GET .*\/tables\?.*sales/, faults.emptyPage(), 1);
  up.inject(/GET .*\/catalogs\?/, faults.tooManyRequests(), 3);
  up.inject(/GET .*\/permissions\/table/, faults.status(503), 4);
  up.inject(/GET .*\/permissions\/schema/, faults.lostReply());
  up.inject(/GET .*\/Users\?/, () => Response.json({ totalResults: 3, Resources: [] }));
  // As Databricks may, these listings leave out what only a call for one item gives.
  const without = (field: string) => async (pass: () => Promise<Response>) =>
    new Response(JSON.stringify(await (await pass()).json(), (key, value) => (key === field ? undefined : value)));
  up.inject(/GET .*\/Groups\?/, without('members'), Infinity);
  up.inject(/GET .*\/tables\?/, without('view_dependencies'), Infinity);

  const first = await mirror.sync();
  expect(first).toMatchObject({ status: 'ok', problems: [], drift: 0, disagreements: [] });
  expect(first.checked).toBeGreaterThan(10);
  expect(await factsOf(mirror.store)).toEqual(await factsOf(up.store));
  for (const name of ['a#b?%é', 'regions', 'recent']) {
    const ref = { kind: 'TABLE', name: `shop.sales.${name}` };
    expect(await detailsOf(mirror.store, ref)).toEqual(await detailsOf(up.store, ref));
  }
  expect(await mirror.sync()).toMatchObject({ status: 'ok', changes: 0, revision: null });
  expect(up.calls.filter(({ method }) => method !== 'GET')).toEqual([]);
});

test('renames follow upstream ids, even where two trade names, and local policies stay', async () => {
  const { up, mirror } = await syncedAfter(`${ANALYSTS} CREATE TABLE shop.sales.other (id INT);`);
  await mirror.run({ type: 'setPolicy', object: ORDERS, policy: POLICY });
  const ids = [await idOf(mirror.store), (await principalOf(mirror.store, ANA))?.id];
  await up.run(`ALTER TABLE shop.sales.orders RENAME TO swap; ALTER TABLE shop.sales.other RENAME TO orders;
    ALTER TABLE shop.sales.swap RENAME TO other; ALTER SCHEMA shop.sales RENAME TO retail;
    ALTER CATALOG shop RENAME TO store; CREATE CATALOG shop; ALTER GROUP analysts RENAME TO readers`);
  await up.run({ type: 'renameUser', name: ANA, to: 'ana.new@example.com' });
  expect(await mirror.sync()).toMatchObject({ status: 'ok', drift: 0 });
  const renamed = { kind: 'TABLE', name: 'store.retail.other' };
  expect([await idOf(mirror.store, renamed), (await principalOf(mirror.store, 'ana.new@example.com'))?.id]).toEqual(
    ids,
  );
  expect((await detailsOf(mirror.store, renamed)).policy).toEqual(POLICY);
  expect(await factsOf(mirror.store)).toEqual(await factsOf(up.store));
});

test('a table made anew keeps its policy, and a user made anew is someone else', async () => {
  const { up, mirror } = await syncedAfter(ANALYSTS);
  await mirror.run({ type: 'setPolicy', object: ORDERS, policy: POLICY });
  const former = await principalOf(mirror.store, ANA);
  await up.run(
    `DROP TABLE ${ORDERS.name}; CREATE TABLE ${ORDERS.name} (n INT); DROP USER \`${ANA}\`; CREATE USER \`${ANA}\``,
  );
  await mirror.sync();
  expect((await detailsOf(mirror.store)).policy).toEqual(POLICY);
  expect((await principalOf(mirror.store, ANA))?.id).toBeGreaterThan(former?.id ?? Infinity);
  expect(await factsOf(mirror.store)).toEqual(await factsOf(up.store));
});

test('after any run of changes upstream, one sync makes the mirror the same', async () => {
  const dice = new Dice(fc.sample(fc.noBias(fc.nat(999_999)), { ...runs(1), numRuns: 5000 }));
  const each = (statement: (word: string) => string) => ['a', 'b'].map(statement).join('');
  const { up, mirror } = await syncedAfter(
    each(
      (x) =>
        `CREATE GROUP ${x}; CREATE USER \`${x}@example.com\`; CREATE CATALOG ${x};` +
        each((y) => `CREATE SCHEMA ${x}.${y};` + each((z) => `CREATE TABLE ${x}.${y}.${z} (id INT);`)),
    ),
  );
  const word = () => dice.pick(['a', 'b', 'c']);
  const schema = () => `${word()}.${word()}`;
  const table = () => `${schema()}.${word()}`;
  const person = () => `\`${word()}@example.com\``;
  const anyone = () => dice.pick([word(), person()]);
  const typed = () => dice.pick([`GROUP ${word()}`, `USER ${person()}`]);
  const statements = [
    () => `CREATE TABLE ${table()} (id INT)`,
    () => `CREATE VIEW ${table()} AS SELECT * FROM ${table()}`,
    () => `ALTER TABLE ${table()} RENAME TO ${word()}`,
    () => `ALTER SCHEMA ${schema()} RENAME TO ${word()}`,
    () => `ALTER CATALOG ${word()} RENAME TO ${word()}`,
    () => dice.pick([`CREATE SCHEMA ${schema()}`, `DROP SCHEMA ${schema()} CASCADE`]),
    () => `DROP TABLE ${table()}`,
    () => `${dice.pick(['CREATE', 'CREATE', 'DROP'])} ${typed()}`,
    () => `ALTER GROUP ${word()} ${dice.pick(['ADD', 'ADD', 'DROP'])} ${typed()}`,
    () => `ALTER GROUP ${word()} RENAME TO ${word()}`,
    () => `ALTER USER ${person()} ${dice.pick(['ACTIVATE', 'DEACTIVATE'])}`,
    () => `GRANT SELECT ON ${dice.pick([`TABLE ${table()}`, `SCHEMA ${schema()}`])} TO ${anyone()}`,
    () => `REVOKE SELECT ON SCHEMA ${schema()} FROM ${anyone()}`,
    () => `ALTER TABLE ${table()} OWNER TO ${anyone()}`,
  ];
  const shuffle = async (draft: Draft) => {
    for (let step = 0; step < 150; step++) {
      const script = dice.pick(statements)();
      const setting = { actor: draft.actor, now: draft.now, readDetails: async () => [] };
      const isValid = await Draft.open(draft.state, setting, (trial) => runScript(trial, script)).then(
        () => true,
        () => false,
      );
      if (isValid) await runScript(draft, script);
    }
  };
  // Upstream's API does not name a source that was dropped, so the mirror knows it only if it saw it first.
  const known = async (store: Store) => (await factsOf(store)).filter((fact) => !/ uses [a-z]/.test(fact));
  let changes = 0;
  for (let round = 0; round < runs(4).numRuns; round++) {
    await write(await up.caller(), shuffle);
    changes += (await mirror.sync()).changes;
    expect(await known(mirror.store), `round ${round}`).toEqual(await known(up.store));
  }
  expect(changes).toBeGreaterThan(50);
});

test('a view whose source is dropped stays broken', async () => {
  const { up, mirror } = await syncedAfter(`${SHOP} CREATE VIEW shop.sales.v AS SELECT * FROM ${ORDERS.name}`);
  for (const change of [`DROP TABLE ${ORDERS.name}`, 'CREATE GROUP g', `CREATE TABLE ${ORDERS.name} (id INT)`]) {
    await up.run(change);
    await mirror.sync();
    expect(await factsOf(mirror.store)).toEqual(await factsOf(up.store));
  }
});

test("a new installation's defaults do not outlast the first sync, even one that cannot read what replaces them", async () => {
  const up = await upstreamAfter(
    `REVOKE USE CATALOG ON CATALOG main FROM \`account users\`; ALTER CATALOG main OWNER TO \`${BOB}\``,
  );
  const mirror = await mirrorOf(up.env);
  up.inject(/GET .*\/(catalogs|permissions)/, faults.status(500), Infinity);
  expect(await mirror.sync()).toMatchObject({ status: 'partial' });
  expect((await factsOf(mirror.store)).filter((fact) => /main|grants/.test(fact))).toEqual([]);
  up.heal();
  expect(await mirror.sync()).toMatchObject({ status: 'ok', drift: 0 });
  expect(await factsOf(mirror.store)).toEqual(await factsOf(up.store));
});

test('a first sync removes what someone put here only when told to, and ends no grant that it did not make', async () => {
  const up = await upstreamAfter(`${SHOP} GRANT SELECT ON TABLE ${ORDERS.name} TO \`${ANA}\``);
  const mirror = await mirrorOf(
    up.env,
    `${SHOP} CREATE TABLE shop.sales.mine (id INT); CREATE WORKSPACE w; CREATE USER \`cy@example.com\``,
  );
  await mirror.run({ type: 'grant', object: ORDERS, privileges: ['SELECT'], grantee: ANA, until: START + DAY });
  await mirror.run({ type: 'setPolicy', object: ORDERS, policy: POLICY });
  const before = await factsOf(mirror.store);
  expect(await mirror.sync()).toMatchObject({
    status: 'refused',
    error: expect.stringContaining('objects: 1, grants: 1'),
  });
  expect(await factsOf(mirror.store)).toEqual(before);

  expect(await mirror.sync({ replace: true })).toMatchObject({ status: 'ok' });
  expect(await factsOf(mirror.store)).toEqual(
    [...(await factsOf(up.store)), 'USER cy@example.com: false,false,false'].sort(),
  );
  expect((await mirror.askAll('permissions', ORDERS)).items).toMatchObject([{ grants: [{ expiresAt: null }] }]);
  expect((await detailsOf(mirror.store)).policy).toEqual(POLICY);
});

test('another metastore at the address is refused', async () => {
  const { up, mirror } = await syncedAfter(SHOP);
  const before = await factsOf(mirror.store);
  await up.run('DROP CATALOG shop CASCADE');
  const { store, reopen } = await openTestStore();
  await setUpIfNew(store, ADMIN);
  const other = await operatorOf(await reopen());
  up.inject(/metastore_summary/, (_, { path }) => dispatch(new Request(up.url + path), async () => other));
  const error = expect.stringContaining(`holds ${metastoreUuid(store)}`);
  expect(await mirror.sync()).toMatchObject({ status: 'failed', error });
  expect(await factsOf(mirror.store)).toEqual(before);
});

test('local admins stay who they are, and hold only what upstream gives them', async () => {
  const [ops, cy] = ['ops@example.com', 'cy@example.com'];
  const up = await upstreamAfter(`${ANALYSTS} GRANT SELECT ON TABLE ${ORDERS.name} TO \`account users\`;
    CREATE USER \`${cy}\`; ALTER USER \`${cy}\` SET ACCOUNT ADMIN`);
  const promote = [ops, ANA, BOB].map((name) => `ALTER USER \`${name}\` SET ACCOUNT ADMIN;`).join('');
  const mirror = await mirrorOf(up.env, `CREATE USER \`${ops}\`; ${promote}`);
  await mirror.sync();
  expect(namesIn(await mirror.askAll('whoCan', SELECT_ORDERS))).toEqual([ADMIN, ANA, BOB, cy]);

  await up.run(`ALTER USER \`${ANA}\` DEACTIVATE`);
  await up.run({ type: 'renameUser', name: BOB, to: 'eve@example.com' });
  await mirror.sync();
  const admins = await mirror.store.read((state) => state.accountAdmins.values().filter(({ active }) => active));
  expect(admins.map(({ name }) => name).sort()).toEqual([ADMIN, ANA, BOB, ops]);
  expect(namesIn(await mirror.askAll('whoCan', SELECT_ORDERS))).toEqual([ADMIN, cy, 'eve@example.com']);
  expect(await mirror.askAll('check', { principal: ops, ...SELECT_ORDERS })).toMatchObject({
    allowed: false,
    reasons: [{ code: 'INACTIVE', message: expect.stringContaining('admin of Grantline only') }],
  });
  expect((await mirror.askAll('reach', { principal: ANA, privilege: 'SELECT' })).items).toEqual([]);
  expect((await mirror.ask(ops, 'children', {})).items).toEqual([]);
  expect(await mirror.sync()).toMatchObject({ changes: 0 });
});

test('a grant that is recorded while a sync reads is not taken back by that older reading', async () => {
  const { up, mirror } = await syncedAfter(SHOP);
  const id = (await idOf(mirror.store)) as number;
  const granteeId = (await principalOf(mirror.store, ANA))?.id as number;
  up.inject(/GET .*\/permissions\/table/, async (pass) => {
    const reply = await pass();
    const grant = { securableId: id, granteeId, privilege: 'SELECT', expiresAt: null, requestId: null };
    await mirror.store.write({ principalId: granteeId, door: 'console' }, (draft) => draft.add('grant', grant), {
      pastMirrorRule: 'sync',
    });
    return reply;
  });
  expect(await mirror.sync()).toMatchObject({ changes: 0 });
});

test("a workspace admin's token is trusted on empty groups, and the workspace's own groups are left out", async () => {
  const up = await upstreamAfter(
    `${ANALYSTS} ALTER GROUP analysts DROP USER \`${ANA}\`; GRANT READ METADATA ON METASTORE TO \`${BOB}\``,
  );
  up.tokenHolder.name = BOB;
  const admins = { id: 'w1', displayName: 'admins', meta: { resourceType: 'WorkspaceGroup' } };
  const adding = (field: string, entry: object) => async (pass: () => Promise<Response>) => {
    const reply = await (await pass()).json();
    return Response.json({ ...reply, [field]: [...(reply[field] ?? []), entry] });
  };
  up.inject(/\/Me$/, adding('groups', { value: admins.id, display: admins.displayName }));
  up.inject(/\/Groups\?startIndex=1&/, adding('Resources', admins));
  const mirror = await mirrorOf(up.env);
  await mirror.sync();
  expect(await factsOf(mirror.store)).toEqual(await factsOf(up.store));
});
