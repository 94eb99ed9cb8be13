import { expect, test } from 'vitest';
import { grant } from '@/lib/commands/grants';
import { lookUpPrincipal } from '@/lib/evaluator/names';
import { importFiles } from '@/lib/files/import-files';
import { write } from '@/lib/gate/gate';
import { entryQuestion } from '@/lib/history/entry';
import { ADMIN, ANA, ana, BOB, bob, openShop } from '@/lib/history/testing';
import { sweep } from '@/lib/requests/sweep';
import { HOUR } from '@/lib/time';
import { revert } from './revert';
import { factsOf } from './testing/facts';

const ORDERS = { kind: 'TABLE', name: 'shop.sales.orders' };
const SELECT = { type: 'grant', object: ORDERS, privileges: ['SELECT'], grantee: BOB } as const;

async function setUp() {
  const shop = await openShop();
  await shop.run(
    `GRANT ALL PRIVILEGES ON CATALOG shop TO \`${ADMIN}\`; GRANT USE SCHEMA ON SCHEMA shop.sales TO ${bob}`,
  );
  const undo = async (revision, as = ADMIN, options = {}) => revert(await shop.caller(as), { revision, ...options });
  const refusal = (revision, as = ADMIN, options = {}) =>
    undo(revision, as, options).then(
      () => 'reverted',
      ({ code, message }) => `${code}: ${message}`,
    );
  return { ...shop, undo, refusal, facts: () => factsOf(shop.store) };
}

/** Each runs on what the earlier ones left. */
const SCRIPTS = [
  `GRANT SELECT ON TABLE shop.sales.orders TO team; ALTER GROUP team ADD USER ${bob}`,
  'REVOKE SELECT ON TABLE shop.sales.orders FROM team; GRANT SELECT, MODIFY ON TABLE shop.sales.orders TO team',
  "COMMENT ON TABLE shop.sales.orders IS 'Orders'; ALTER TABLE shop.sales.orders SET TAGS ('tier' = 'gold', 'a' = 'b')",
  "ALTER TABLE shop.sales.orders SET TAGS ('tier' = 'silver'); ALTER TABLE shop.sales.orders UNSET TAGS ('a')",
  "ALTER TABLE shop.sales.orders ALTER COLUMN id SET TAGS ('pii' = 'no'); COMMENT ON COLUMN shop.sales.orders.id IS 'Key'",
  [{ type: 'setPolicy', object: ORDERS, policy: { maxDays: 7, twoApprovers: true, emails: [], webhooks: [] } }],
  'ALTER TABLE shop.sales.orders RENAME COLUMN note TO remark',
  'ALTER TABLE shop.sales.orders ADD COLUMNS (total INT); ALTER TABLE shop.sales.orders DROP COLUMN id',
  'CREATE TABLE shop.sales.returns (id INT); CREATE VIEW shop.sales.recent AS SELECT * FROM shop.sales.orders',
  'ALTER VIEW shop.sales.recent AS SELECT * FROM shop.sales.returns',
  'CREATE OR REPLACE VIEW shop.sales.recent AS SELECT * FROM shop.sales.orders',
  `ALTER TABLE shop.sales.orders RENAME TO shop.sales.x; ALTER TABLE shop.sales.returns RENAME TO shop.sales.orders;
   ALTER TABLE shop.sales.x RENAME TO shop.sales.returns`,
  `CREATE STORAGE CREDENTIAL key; CREATE EXTERNAL LOCATION lake URL 's3://lake' WITH (STORAGE CREDENTIAL key);
   CREATE TABLE shop.sales.raw (id INT) LOCATION 's3://lake/raw'; CREATE SHARE out; CREATE RECIPIENT partner;
   ALTER SHARE out ADD TABLE shop.sales.raw; GRANT SELECT ON SHARE out TO RECIPIENT partner`,
  "CREATE OR REPLACE TABLE shop.sales.raw (key STRING) LOCATION 's3://lake/other'",
  'DROP RECIPIENT partner',
  'DROP SHARE out; DROP TABLE shop.sales.raw; DROP EXTERNAL LOCATION lake; DROP STORAGE CREDENTIAL key',
  'DROP TABLE shop.sales.returns',
  'ALTER TABLE shop.sales.orders RENAME TO shop.sales.returns',
  'CREATE TABLE shop.sales.y (id INT)',
  'DROP TABLE shop.sales.returns; ALTER TABLE shop.sales.y RENAME TO shop.sales.returns',
  `CREATE GROUP owners; ALTER SCHEMA shop.sales OWNER TO owners; DROP GROUP team; CREATE GROUP team; DROP USER ${bob}`,
  'DROP CATALOG shop CASCADE; DROP GROUP owners',
];

test('a revert restores what each kind of script changed, and can itself be reverted', async () => {
  const { run, undo, facts, ask } = await setUp();
  for (const script of SCRIPTS) {
    const before = await facts();
    const revision = await run(script);
    const after = await facts();
    const reverted = await undo(revision);
    expect(await facts(), JSON.stringify(script)).toEqual(before);
    expect(await ask(ADMIN, entryQuestion, { revision: reverted.revision })).toMatchObject({
      actor: ADMIN,
      reason: `Reverted revision ${revision}`,
    });
    await undo(reverted.revision);
    expect(await facts(), JSON.stringify(script)).toEqual(after);
  }
});

test('an import is reverted, with what it made unknown and what it took from main', async () => {
  const { caller, undo, facts, run } = await setUp();
  const importing = async (text) =>
    (await importFiles(await caller(), [{ name: 'grants.csv', bytes: Buffer.from(text) }])).revision;
  const head = 'Principal,ActionType,ObjectType,ObjectKey\n';
  const rows = `${head}eve@example.com,SELECT,TABLE,main.hr.staff\nfolk,TELEPORT,CATALOG,shop\n`;
  const before = await facts();
  const revision = await importing(rows);
  const imported = await facts();
  await undo(revision);
  expect(await facts()).toEqual(before);

  await importing(rows);
  const ofMain = (lines) => lines.filter((line) => line.includes('"securableId",4]'));
  expect(ofMain(await facts())).toEqual(ofMain(imported));
  const again = await facts();
  const object = { kind: 'CATALOG', name: 'shop' };
  await undo(await run([{ type: 'revoke', object, privileges: ['TELEPORT'], grantee: 'folk' }]));
  expect(await facts()).toEqual(again);
});

test('a dry run shows the impact and saves nothing, and a stale digest saves nothing either', async () => {
  const { run, undo, refusal, facts } = await setUp();
  const revision = await run('GRANT SELECT ON TABLE shop.sales.orders TO team', ANA);
  const { impact: stale } = await undo(revision, ANA, { dryRun: true });
  await run(`ALTER GROUP team ADD USER ${bob}`);
  const before = await facts();
  const { impact, planned } = await undo(revision, ANA, { dryRun: true });
  expect(planned).toMatchObject([{ sentence: 'Revoked SELECT on table shop.sales.orders from team' }]);
  expect(impact).toMatchObject({ principalsLosing: 1, losing: [{ name: BOB }] });
  expect(await refusal(revision, ANA, { digest: stale.digest })).toMatch(/^CONFLICT/);
  expect(await facts()).toEqual(before);
  expect(await undo(revision, ANA, { digest: impact.digest })).toEqual({
    revision: revision + 2,
    changes: 1,
    notes: [],
  });
});

test('one grant goes and its neighbours stay; one whose end has passed does not come back', async () => {
  const { run, undo, refusal, facts, clock, caller } = await setUp();
  await run([SELECT]);
  const standing = await facts();
  const approved = await write(await caller(), (draft) => grant(draft, SELECT, 'request'));
  await undo(approved.revision);
  expect(await facts()).toEqual(standing);

  await run([{ ...SELECT, until: clock.now + 5 * HOUR }]);
  const revoked = await run(`REVOKE SELECT ON TABLE shop.sales.orders FROM ${bob}`);
  await run([{ ...SELECT, privileges: ['MODIFY'], until: clock.now + 5 * HOUR }]);
  const onlyTimed = await run(`REVOKE MODIFY ON TABLE shop.sales.orders FROM ${bob}`);
  clock.now += 9 * HOUR;
  expect(await undo(revoked)).toMatchObject({ changes: 1, notes: [expect.stringContaining('end has passed')] });
  expect(await facts()).toEqual(standing);
  expect(await refusal(onlyTimed)).toMatch(/^CONFLICT: .*nothing left to undo.*end has passed/);
});

test('a grant that ended by itself stays ended, and does not stand in the way of its entry', async () => {
  const { store, run, undo, refusal, ask, clock } = await setUp();
  const revision = await run([SELECT, { ...SELECT, privileges: ['MODIFY'], until: clock.now + 2 * HOUR }]);
  clock.now += 2 * HOUR;
  await sweep(store);
  expect((await ask(ANA, entryQuestion, { revision: revision + 1 })).items).toMatchObject([
    { sentence: `The grant of MODIFY on table shop.sales.orders to ${BOB} ended` },
  ]);
  expect(await refusal(revision + 1)).toMatch(/^INVALID: These grants ended by themselves/);
  expect(await undo(revision)).toMatchObject({ changes: 1 });
});

test('a revert takes the rights that the same change would take directly, and sight of the whole entry', async () => {
  const { run, refusal } = await setUp();
  await run(`GRANT READ METADATA ON METASTORE TO ${bob}; GRANT EXTERNAL USE SCHEMA ON SCHEMA shop.sales TO team`);
  expect(await refusal(await run([SELECT]), BOB)).toMatch(/^PERMISSION_DENIED: Only a manager/);
  expect(await refusal(await run(`ALTER GROUP team ADD USER ${ana}`), BOB)).toMatch(/Only an account admin/);
  expect(await refusal(await run('REVOKE EXTERNAL USE SCHEMA ON SCHEMA shop.sales FROM team'), ANA)).toMatch(
    /Only the owner of catalog shop/,
  );
  await run('CREATE VIEW shop.sales.recent AS SELECT * FROM shop.sales.orders');
  expect(await refusal(await run(`ALTER VIEW shop.sales.recent OWNER TO ${ana}`), ANA)).toMatch(/owner's rights/);
  expect(await refusal(await run('DROP VIEW shop.sales.recent', ANA), ANA)).toMatch(/Only the metastore admin/);

  const mixed = await run('GRANT MODIFY ON TABLE shop.sales.orders TO team; GRANT SELECT ON CATALOG secret TO team');
  expect(await refusal(mixed, ANA)).toMatch(/^PERMISSION_DENIED: Only someone who can see all/);
  expect(await refusal(await run('GRANT MODIFY ON CATALOG secret TO team'), ANA)).toMatch(/^NOT_FOUND/);
});

test('a later change is a conflict that names it', async () => {
  const { run, undo, refusal } = await setUp();
  const overtaken = async (first, second) => {
    const revision = await run(first);
    const later = await run(second);
    return (await refusal(revision))
      .replace(`CONFLICT: Revision ${revision} cannot be reverted now. `, '')
      .replace(later, 'N');
  };
  const [granting, revoking] = [
    'GRANT SELECT ON SCHEMA shop.sales TO team',
    'REVOKE SELECT ON SCHEMA shop.sales FROM team',
  ];
  const cases = [
    [granting, revoking, 'Revoked SELECT on schema shop.sales from team'],
    [`${granting}; CREATE GROUP g`, `ALTER GROUP g ADD USER ${bob}`, `Added ${BOB} to group g`],
    [revoking, granting, 'Granted SELECT on schema shop.sales to team'],
    ['CREATE SCHEMA shop.a', 'CREATE TABLE shop.a.t (id INT)', `Created table shop.a.t, owned by ${ADMIN}`],
    ['CREATE SCHEMA shop.b', 'GRANT SELECT ON SCHEMA shop.b TO g', 'Granted SELECT on schema shop.b to g'],
    ['REVOKE SELECT ON SCHEMA shop.b FROM g', 'DROP GROUP g', 'Dropped group g'],
    ["COMMENT ON SCHEMA shop.b IS 'x'", "COMMENT ON SCHEMA shop.b IS 'y'", 'Changed the comment of schema shop.b'],
    ['ALTER SCHEMA shop.b OWNER TO team', 'DROP SCHEMA shop.b', 'Dropped schema shop.b'],
    ['DROP TABLE shop.a.t', 'DROP SCHEMA shop.a', 'Dropped schema shop.a'],
  ];
  for (const [first, second, sentence] of cases) {
    expect(await overtaken(first, second)).toBe(`Revision N has overtaken it: ${sentence}.`);
  }
  expect(await overtaken('DROP TABLE shop.sales.orders', 'CREATE TABLE shop.sales.orders (id INT)')).toBe(
    'The name of table shop.sales.orders is taken again.',
  );
  await run(`CREATE STORAGE CREDENTIAL key; CREATE EXTERNAL LOCATION lake URL 's3://lake' WITH (STORAGE CREDENTIAL key);
    CREATE TABLE shop.sales.a (id INT) LOCATION 's3://lake/a'`);
  expect(
    await overtaken('DROP TABLE shop.sales.a', "CREATE TABLE shop.sales.b (id INT) LOCATION 's3://lake/a/b'"),
  ).toMatch(/overlaps that of table shop.sales.b/);
  const once = await run([SELECT]);
  const undone = await undo(once);
  expect(await refusal(once)).toMatch(/^CONFLICT: .*Revoked SELECT/);
  await undo(undone.revision);
  expect(await refusal(once)).toBe('reverted');
});

test('a principal comes back under a new id, without what has been dropped since', async () => {
  const { store, run, undo } = await setUp();
  const idOf = () => store.read((state) => lookUpPrincipal(state, BOB).id);
  const old = await idOf();
  await run(`ALTER GROUP team ADD USER ${bob}`);
  const dropped = await run(`DROP USER ${bob}`);
  await run('DROP GROUP team');
  expect(await undo(dropped)).toMatchObject({
    changes: 2,
    notes: [expect.stringContaining('dropped since'), `The old passwords and tokens of ${BOB} do not come back.`],
  });
  expect(await idOf()).toBeGreaterThan(old);
});

test('what cannot be reverted says so', async () => {
  const { run, refusal } = await setUp();
  expect(await refusal(1)).toMatch(/^INVALID: The set-up/);
  expect(await refusal(await run([{ type: 'createWorkspace', name: 'lab' }]))).toMatch(/^INVALID: .*workspace lab/);
  const model = { kind: 'MODEL', name: 'shop.sales.churn' };
  await run([{ type: 'create', ...model }]);
  expect(await refusal(await run([{ type: 'addVersion', object: model }]))).toMatch(/^INVALID: .*version/);
});
