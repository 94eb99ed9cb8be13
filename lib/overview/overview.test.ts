import { expect, test } from 'vitest';
import { runCommand } from '@/lib/commands/run';
import { ADMIN, ANA, BOB, metastoreAfter, namesIn } from '@/lib/access/testing';
import { write } from '@/lib/gate/gate';
import { previewFrom } from './workspace-impact';

/** Ana may know of nothing whose name holds "secret". */
const WORLD = `
  CREATE STORAGE CREDENTIAL secret_key; CREATE STORAGE CREDENTIAL open_key;
  CREATE EXTERNAL LOCATION secret_place URL 's3://one' WITH (CREDENTIAL open_key);
  CREATE EXTERNAL LOCATION lake URL 's3://two' WITH (CREDENTIAL secret_key);
  CREATE CATALOG shop; CREATE SCHEMA shop.sales; CREATE SCHEMA shop.secret_pay; USE shop.sales;
  CREATE TABLE orders (id INT, mail STRING MASK secret_pay.hide) LOCATION 's3://one/orders' COMMENT 'Each sale';
  CREATE TABLE refunds (id INT) LOCATION 's3://two/refunds';
  CREATE TABLE secret_costs (id INT) LOCATION 's3://two/costs';
  CREATE VIEW margins AS SELECT * FROM orders JOIN secret_costs;
  CREATE FUNCTION total() RETURNS INT RETURN (SELECT count(*) FROM orders);
  CREATE MODEL churn; ALTER MODEL churn ADD VERSION;
  CREATE CONNECTION crm TYPE mysql; CREATE FOREIGN CATALOG secret_mirror USING CONNECTION crm;
  CREATE CLEAN ROOM room; CREATE EXTERNAL METADATA board;
  GRANT USE CATALOG ON CATALOG shop TO \`${ANA}\`; GRANT USE SCHEMA ON SCHEMA sales TO \`${ANA}\`;
  GRANT SELECT ON orders TO \`${ANA}\`; GRANT SELECT ON refunds TO \`${ANA}\`; GRANT SELECT ON margins TO \`${ANA}\`;
  GRANT BROWSE ON EXTERNAL LOCATION lake TO \`${ANA}\`; GRANT READ FILES ON STORAGE CREDENTIAL open_key TO \`${ANA}\`;
  GRANT USE CONNECTION ON CONNECTION crm TO \`${ANA}\`; GRANT BROWSE ON CLEAN ROOM room TO \`${ANA}\`;
  GRANT BROWSE ON EXTERNAL METADATA board TO \`${ANA}\`; GRANT BROWSE ON CATALOG shop TO \`${BOB}\`;`;

const table = (name) => ({ kind: 'TABLE', name: `shop.sales.${name}` });
const MARGINS = { kind: 'VIEW', name: 'shop.sales.margins' };
const ROOM = { kind: 'CLEAN ROOM', name: 'room' };
const BOARD = { kind: 'EXTERNAL METADATA', name: 'board' };

test('a list names and counts only what the caller sees, and says that it is limited', async () => {
  const { run, ask } = await metastoreAfter(WORLD);
  for (const other of [table('orders'), table('secret_costs')]) {
    await run({ type: 'setAsset', object: ROOM, asset: other, present: true });
    await run({ type: 'setLineage', object: BOARD, direction: 'UPSTREAM', other, present: true });
  }
  for (const [object, relation, seen] of [
    [{ kind: 'CATALOG', name: 'shop' }, 'children', ['shop.sales']],
    [{ kind: 'SCHEMA', name: 'shop.sales' }, 'children', ['margins', 'orders', 'refunds'].map((n) => table(n).name)],
    [MARGINS, 'sources', ['shop.sales.orders']],
    [{ kind: 'STORAGE CREDENTIAL', name: 'open_key' }, 'builtOnIt', []],
    [{ kind: 'CONNECTION', name: 'crm' }, 'builtOnIt', []],
    [{ kind: 'EXTERNAL LOCATION', name: 'lake' }, 'onItsPath', ['shop.sales.refunds']],
    [ROOM, 'assets', ['shop.sales.orders']],
    [BOARD, 'upstream', ['shop.sales.orders']],
  ]) {
    const narrow = await ask(ANA, 'related', { ...object, relation });
    expect([namesIn(narrow), narrow.total, narrow.limited]).toEqual([seen, seen.length, true]);
    const full = await ask(ADMIN, 'related', { ...object, relation });
    expect([namesIn(full).join(), full.limited]).toEqual([expect.stringContaining('secret'), false]);
    expect(JSON.stringify(await ask(ANA, 'overview', object))).not.toContain('secret');
  }
});

test('a hidden object is answered like an absent one', async () => {
  const { ask } = await metastoreAfter(WORLD);
  for (const [query, more] of [['overview'], ['creatable'], ['bindings'], ['related', { relation: 'children' }]]) {
    await expect(ask(ANA, query, { kind: 'CATALOG', name: 'secret_mirror', ...more })).rejects.toMatchObject({
      code: 'NOT_FOUND',
      message: 'There is no catalog secret_mirror that you can see.',
    });
  }
});

test("a table's hidden location and mask are not named", async () => {
  const { ask } = await metastoreAfter(WORLD);
  const narrow = await ask(ANA, 'overview', table('orders'));
  expect(narrow).toMatchObject({
    foundations: [],
    details: { comment: 'Each sale', columns: [{}, { mask: '(set)' }] },
  });
  expect(JSON.stringify(narrow)).not.toContain('secret');
  expect((await ask(ADMIN, 'overview', table('orders'))).foundations).toEqual([
    { kind: 'EXTERNAL LOCATION', name: 'secret_place' },
  ]);
});

test("BROWSE shows neither a routine's body and sources nor a model's versions", async () => {
  const { ask } = await metastoreAfter(WORLD);
  const total = { kind: 'FUNCTION', name: 'shop.sales.total' };
  for (const object of [total, { kind: 'MODEL', name: 'shop.sales.churn' }]) {
    const { details, bodyWithheld } = await ask(BOB, 'overview', object);
    expect([details, bodyWithheld]).toEqual([{}, true]);
  }
  expect((await ask(BOB, 'related', { ...total, relation: 'sources' })).total).toBe(0);
  expect((await ask(ADMIN, 'related', { ...total, relation: 'sources' })).total).toBe(1);
});

test('a broken view says so, and names a dropped source only to its managers', async () => {
  const { run, ask } = await metastoreAfter(WORLD);
  expect((await ask(ANA, 'overview', MARGINS)).broken).toBeNull();
  await run('DROP TABLE shop.sales.secret_costs');
  expect((await ask(ADMIN, 'overview', MARGINS)).broken).toContain('shop.sales.secret_costs was dropped');
  const narrow = await ask(ANA, 'overview', MARGINS);
  expect(narrow.broken).toContain('a source that you cannot see');
  expect(JSON.stringify(narrow)).not.toContain('secret');
});

test('each control says why it is refused', async () => {
  const { ask } = await metastoreAfter(WORLD);
  const schema = { kind: 'SCHEMA', name: 'shop.sales' };
  expect(Object.values((await ask(ADMIN, 'overview', MARGINS)).refusals)).toEqual([null, null, null, null, null]);
  expect((await ask(ANA, 'overview', MARGINS)).refusals).toMatchObject({
    tag: 'You need APPLY TAG on view shop.sales.margins.',
    redefine: 'Only the owner of view shop.sales.margins may change its query.',
    alter: expect.stringContaining('Only a manager'),
  });
  expect((await ask(ANA, 'creatable', schema)).kinds).toContainEqual({
    kind: 'VIEW',
    refusal: 'You need CREATE TABLE on schema shop.sales.',
  });
  expect((await ask(ADMIN, 'creatable', schema)).kinds.filter(({ refusal }) => !refusal)).toHaveLength(8);
});

test('a list is paged and filtered', async () => {
  const { ask } = await metastoreAfter(WORLD);
  const input = { kind: 'SCHEMA', name: 'shop.sales', relation: 'children', filter: 'N', limit: 2 };
  const first = await ask(ADMIN, 'related', input);
  const second = await ask(ADMIN, 'related', { ...input, cursor: first.next });
  expect([first.total, second.next]).toEqual([3, null]);
  expect([...namesIn(first), ...namesIn(second)]).toEqual(['churn', 'margins', 'refunds'].map((n) => table(n).name));
});

const SHARING = `${WORLD}
  CREATE SHARE feed; CREATE RECIPIENT acme; GRANT SELECT ON SHARE feed TO RECIPIENT acme;
  CREATE TABLE secret_pay.wages (id INT); CREATE TABLE secret_pay.bonuses (id INT);
  ALTER SHARE feed ADD TABLE orders; ALTER SHARE feed ADD TABLE refunds; ALTER SHARE feed ADD SCHEMA secret_pay;
  ALTER TABLE refunds OWNER TO \`${BOB}\`; ALTER TABLE secret_pay.bonuses OWNER TO \`${BOB}\`;`;
const ACME = { kind: 'RECIPIENT', name: 'acme' };
const FEED = { kind: 'SHARE', name: 'feed' };

test("a recipient reads only what the share's owner can, also in a shared schema", async () => {
  const { ask } = await metastoreAfter(SHARING);
  const { items } = await ask(ADMIN, 'related', { ...FEED, relation: 'assets' });
  expect(items.filter(({ undelivered }) => undelivered).map(({ name }) => name)).toEqual(['shop.sales.refunds']);
  expect(namesIn(await ask(ADMIN, 'related', { ...ACME, relation: 'readable' }))).toEqual([
    'shop.sales.orders',
    'shop.secret_pay.wages',
  ]);
});

test('USE RECIPIENT and USE SHARE give names, and nothing more of what is hidden', async () => {
  const { run, ask } = await metastoreAfter(`${SHARING} GRANT USE RECIPIENT ON METASTORE TO \`${ANA}\``);
  expect((await ask(ANA, 'related', { ...ACME, relation: 'shares' })).items).toMatchObject([{ ...FEED, about: null }]);
  expect((await ask(ANA, 'related', { ...ACME, relation: 'readable' })).total).toBe(0);
  await run(`GRANT USE SHARE ON METASTORE TO \`${ANA}\``);
  const { items } = await ask(ANA, 'related', { ...FEED, relation: 'assets' });
  expect(items.at(-1)).toMatchObject({ name: 'shop.secret_pay', about: null });
  expect(namesIn(await ask(ANA, 'related', { ...ACME, relation: 'readable' }))).toEqual(['shop.sales.orders']);
});

test('bindings have no effect until the object is isolated', async () => {
  const { run, ask } = await metastoreAfter(`${WORLD}
    CREATE WORKSPACE dev; CREATE WORKSPACE prod; ALTER CATALOG shop BIND WORKSPACE prod READ ONLY`);
  const shop = { kind: 'CATALOG', name: 'shop' };
  const rows = async () => (await ask(ADMIN, 'bindings', shop)).items.map(Object.values);
  expect(await rows()).toEqual([
    ['dev', 'UNBOUND', 'READ WRITE'],
    ['prod', 'READ ONLY', 'READ WRITE'],
  ]);
  await run('ALTER CATALOG shop SET ISOLATED');
  expect(await rows()).toEqual([
    ['dev', 'UNBOUND', 'UNBOUND'],
    ['prod', 'READ ONLY', 'READ ONLY'],
  ]);
  expect((await ask(ADMIN, 'bindings', shop, 'dev')).refusal).toBeNull();
  expect(await ask(ADMIN, 'related', { ...shop, relation: 'children' }, 'dev')).toMatchObject({
    total: 0,
    limited: true,
  });
  await expect(ask(ANA, 'bindings', shop, 'dev')).rejects.toMatchObject({ code: 'NOT_FOUND' });
});

test('a narrow caller learns only of its own ASSIGN', async () => {
  const { ask } = await metastoreAfter(`CREATE GOVERNED TAG pii VALUES ('mail');
    GRANT ASSIGN ON GOVERNED TAG pii TO \`${ANA}\`; GRANT ASSIGN ON GOVERNED TAG pii TO \`${BOB}\``);
  const assigners = async (as) => (await ask(as, 'governedTags', {})).items[0].assigners.map(({ name }) => name);
  expect([await assigners(ADMIN), await assigners(ANA)]).toEqual([[ANA, BOB], [ANA]]);
});

test("a workspace's catalog is told only to those who see it", async () => {
  const { ask } = await metastoreAfter('CREATE WORKSPACE lab WITH CATALOG; CREATE WORKSPACE main');
  const catalogs = async (as) => (await ask(as, 'workspaces', {})).items.map(({ hasCatalog }) => hasCatalog);
  expect([await catalogs(ADMIN), await catalogs(ANA)]).toEqual([
    [true, false],
    [false, false],
  ]);
});

test('unbinding shows who loses there, though they keep it elsewhere, and only on what the actor manages', async () => {
  const { caller } = await metastoreAfter(`${WORLD}
    CREATE WORKSPACE dev; CREATE WORKSPACE prod; CREATE VIEW main.default.secret_view AS SELECT * FROM orders;
    ALTER CATALOG shop BIND WORKSPACE dev; ALTER CATALOG shop BIND WORKSPACE prod; ALTER CATALOG shop SET ISOLATED;
    GRANT MANAGE ON CATALOG shop TO \`${BOB}\``);
  const preview = async (as, workspace) => {
    const plan = async (draft) => {
      await runCommand(draft, { type: 'unbind', object: { kind: 'CATALOG', name: 'shop' }, workspace: 'dev' });
      return previewFrom(draft, workspace);
    };
    return (await write(await caller(as), plan, { dryRun: true })).result;
  };
  const full = await preview(ADMIN, 'dev');
  expect(full.losing.map(({ name }) => name)).toEqual([ADMIN, ANA, BOB]);
  expect(full.broken).toContain('view main.default.secret_view');
  expect((await preview(ADMIN, 'prod')).principalsLosing).toBe(0);
  const narrow = await preview(BOB, 'dev');
  expect([narrow.principalsLosing, narrow.limited]).toEqual([3, true]);
  expect(JSON.stringify(narrow)).not.toContain('secret_view');
});
