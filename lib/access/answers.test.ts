import { expect, test } from 'vitest';
import { toCsv } from '@/lib/questions/question';
import { questionInError } from './pasted-error';
import { ADMIN, ANA, BOB, metastoreAfter, namesIn, ORDERS, SHOP } from './testing';

const READ_ORDERS = { principal: ANA, privilege: 'SELECT', ...ORDERS };

test('the fix names each grant and who may make it, and the narrower group comes first', async () => {
  const { ask } = await metastoreAfter(`${SHOP} CREATE TABLE shop.sales.refunds (id INT);
    CREATE GROUP all_data; CREATE GROUP order_desk; CREATE GROUP useless; CREATE GROUP night_desk; ALTER GROUP order_desk ADD GROUP night_desk;
    GRANT USE CATALOG ON CATALOG shop TO \`account users\`; ALTER SCHEMA shop.sales OWNER TO \`${BOB}\`;
    ALTER CATALOG shop OWNER TO \`${BOB}\`; ALTER TABLE shop.sales.orders OWNER TO \`${BOB}\`;
    GRANT ALL PRIVILEGES ON CATALOG shop TO all_data; GRANT SELECT ON TABLE shop.sales.orders TO useless;
    GRANT USE SCHEMA ON SCHEMA shop.sales TO order_desk; GRANT SELECT ON TABLE shop.sales.orders TO order_desk`);
  const { grants, sql, groups } = await ask(ADMIN, 'remedies', READ_ORDERS);
  expect(grants.map(({ privilege, grantors }) => [privilege, grantors])).toEqual([
    ['USE SCHEMA', [BOB, ADMIN]],
    ['SELECT', [BOB, ADMIN]],
  ]);
  expect(sql).toBe(
    `GRANT USE SCHEMA ON SCHEMA shop.sales TO \`${ANA}\`;\nGRANT SELECT ON TABLE shop.sales.orders TO \`${ANA}\`;`,
  );
  expect(groups.map(({ name }) => name)).toEqual(['order_desk', 'all_data']);
  expect(groups[0].extraAccess).toBe(1);
});

test('an answer names a workspace only when that made a difference', async () => {
  const { ask } = await metastoreAfter(
    `CREATE WORKSPACE lab WITH CATALOG; ALTER GROUP _workspace_users_lab ADD USER \`${ANA}\``,
  );
  const workspaceFor = async (name: string) =>
    (await ask(ANA, 'check', { privilege: 'USE CATALOG', kind: 'CATALOG', name })).workspace;
  expect([await workspaceFor('main'), await workspaceFor('lab')]).toEqual([null, 'lab']);
});

test('no grant is offered where a binding is the cause', async () => {
  const { ask } = await metastoreAfter(`${SHOP} ALTER CATALOG shop SET ISOLATED`);
  expect(await ask(ADMIN, 'remedies', READ_ORDERS)).toMatchObject({
    grants: [],
    groups: [],
    summary: expect.stringContaining('isolated'),
  });
});

test('the ways to take access away say who else each would hit', async () => {
  const { ask } = await metastoreAfter(`${SHOP} CREATE GROUP team; ALTER GROUP team ADD USER \`${ANA}\`, \`${BOB}\`;
    GRANT ALL PRIVILEGES ON CATALOG shop TO team`);
  const { removals } = await ask(ADMIN, 'remedies', READ_ORDERS);
  expect(removals.map(({ steps, othersLosing }) => [steps.join(), othersLosing.names])).toEqual([
    [`Remove ${ANA} from group team`, []],
    ['Revoke ALL PRIVILEGES on catalog shop from team', [BOB]],
    [`Deactivate ${ANA}, which ends all their access`, []],
  ]);
  expect((await ask(ANA, 'remedies', READ_ORDERS)).removals).toEqual([]);
});

test('indirect access: through views, shares and files, apart from those who can read the table', async () => {
  const { ask, run } = await metastoreAfter(`CREATE STORAGE CREDENTIAL lake;
    CREATE EXTERNAL LOCATION raw URL 's3://lake/raw' WITH (CREDENTIAL lake); CREATE TABLE pay (id INT) LOCATION 's3://lake/raw/pay';
    CREATE VIEW bands AS SELECT * FROM pay; CREATE VIEW report AS SELECT * FROM bands;
    GRANT USE SCHEMA ON SCHEMA main.default TO \`account users\`; GRANT SELECT ON VIEW report TO \`${ANA}\`;
    GRANT READ FILES ON EXTERNAL LOCATION raw TO \`${BOB}\`;
    CREATE SHARE feed; ALTER SHARE feed ADD VIEW bands; CREATE RECIPIENT partner; GRANT SELECT ON SHARE feed TO RECIPIENT partner`);
  const pay = { kind: 'TABLE', name: 'main.default.pay' };
  const { items } = await ask(ADMIN, 'exposure', pay);
  expect(items.map(({ name, routes }) => [name, routes.map(({ via, through }) => `${via} ${through.name}`)])).toEqual([
    ['partner', ['SHARE feed']],
    [ANA, ['VIEW main.default.report']],
    [BOB, ['FILES raw']],
  ]);
  await run(`GRANT MANAGE ON TABLE pay TO \`${BOB}\``);
  expect(namesIn(await ask(ADMIN, 'exposure', { ...pay, by: 'self-grant' }))).toEqual([BOB]);
  expect(await ask(BOB, 'exposure', pay)).toMatchObject({ items: [], limited: true });
});

test('a comparison lists where two people differ, and own grants are listed even on hidden objects', async () => {
  const { ask } = await metastoreAfter(`${SHOP} CREATE TABLE a (id INT); CREATE TABLE b (id INT);
    GRANT USE SCHEMA ON SCHEMA main.default TO \`account users\`; GRANT SELECT ON TABLE a TO \`account users\`;
    GRANT SELECT ON TABLE b TO \`${BOB}\`; GRANT SELECT ON TABLE shop.sales.orders TO \`${ANA}\``);
  expect(await ask(ADMIN, 'compare', { principal: ANA, other: BOB, privilege: 'SELECT' })).toMatchObject({
    counts: { both: 1, onlyFirst: 0, onlySecond: 1 },
    items: [{ name: 'main.default.b', first: false, second: true }],
  });
  expect((await ask(ANA, 'holdings', {})).items.at(-1)).toMatchObject({ ...ORDERS, visible: false });
  expect(await ask(BOB, 'holdings', { principal: ANA })).toMatchObject({ items: [], limited: true });
});

test.each([
  ["User does not have USE SCHEMA on Schema 'c.s'.", 'USE SCHEMA', 'SCHEMA', 'c.s'],
  [
    "[INSUFFICIENT_PERMISSIONS] Insufficient privileges:\nUser does not have SELECT on Table 'C.s.T'. SQLSTATE: 42501",
    'SELECT',
    'TABLE',
    'c.s.t',
  ],
  [
    "PERMISSION_DENIED: User does not have CREATE TABLE and USE SCHEMA on Schema 'c.s'",
    'CREATE TABLE',
    'SCHEMA',
    'c.s',
  ],
  ["User does not have READ_FILES on External Location 'raw'", 'READ FILES', 'EXTERNAL LOCATION', 'raw'],
  ["User does not have EXECUTE on Routine or Model 'c.s.f'", 'EXECUTE', 'FUNCTION', 'c.s.f'],
  ['User does not have permission MODIFY on table `c`.`s`.`raw-orders`.', 'MODIFY', 'TABLE', 'c.s.raw-orders'],
  ["User does not have CREATE CATALOG on Metastore 'primary'.", 'CREATE CATALOG', 'METASTORE', ''],
])('a pasted error fills in the question: %s', (pasted, privilege, kind, name) => {
  expect(questionInError(pasted)).toEqual({ privilege, kind, name });
});

test('other text is no question', () => {
  expect(questionInError('Table or view not found')).toBeNull();
});

test('no CSV cell becomes a formula', () => {
  expect(toCsv({ columns: ['name'], rows: [['=1+1'], ['@x,"y"'], [true]] })).toBe(`name\n'=1+1\n"'@x,""y"""\nyes\n`);
});
