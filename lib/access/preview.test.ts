import { expect, test } from 'vitest';
import { write } from '@/lib/gate/gate';
import { runScript } from '@/lib/sql/run';
import { requireImpact } from './preview';
import { ADMIN, ANA, BOB, metastoreAfter, SHOP } from './testing';

const TEAM = `CREATE GROUP team; ALTER GROUP team ADD USER \`${ANA}\`, \`${BOB}\`;`;
const USE = 'GRANT USE CATALOG, USE SCHEMA ON CATALOG shop TO team;';
const codesIn = ({ warnings }: { warnings: { code: string }[] }) => warnings.map(({ code }) => code);

test('it counts people, and not those who could already', async () => {
  const { preview } = await metastoreAfter(
    `${SHOP} ${TEAM} ${USE} GRANT SELECT ON TABLE shop.sales.orders TO \`${BOB}\``,
  );
  const impact = await preview('GRANT SELECT ON SCHEMA shop.sales TO team');
  expect(impact).toMatchObject({ principalsGaining: 1, principalsLosing: 0, warnings: [], limited: false });
  expect(impact.detail.items).toEqual([
    { principal: ANA, change: 'gains', privilege: 'SELECT', kind: 'TABLE', name: 'shop.sales.orders' },
  ]);
});

test('a grant without USE does nothing, and the offered grants make it work', async () => {
  const { preview } = await metastoreAfter(`${SHOP} ${TEAM}`);
  const grant = {
    type: 'grant' as const,
    object: { kind: 'CATALOG', name: 'shop' },
    privileges: ['SELECT'],
    grantee: 'team',
  };
  const idle = await preview(grant);
  expect([idle.principalsGaining, codesIn(idle)]).toEqual([0, ['DORMANT']]);
  expect(idle.missingGrants.map(({ command }) => command.privileges[0])).toEqual(['USE CATALOG', 'USE SCHEMA']);
  const working = await preview([grant, ...idle.missingGrants.map(({ command }) => command)]);
  expect(working.warnings).toEqual([]);
  expect(working.items).toContainEqual(
    expect.objectContaining({ privilege: 'SELECT', gaining: { total: 2, names: [ANA, BOB] } }),
  );
});

test('privileges that are idle for one reason share a warning', async () => {
  const { preview } = await metastoreAfter(`${SHOP} ${TEAM} GRANT USE CATALOG ON CATALOG shop TO team`);
  expect((await preview('GRANT SELECT, MODIFY ON TABLE shop.sales.orders TO team')).warnings).toEqual([
    {
      code: 'DORMANT',
      message:
        'SELECT and MODIFY on table shop.sales.orders do nothing for a member of team who lacks USE SCHEMA on schema shop.sales.',
    },
  ]);
});

test('a USE grant that wakes an old grant is called out', async () => {
  const { preview } = await metastoreAfter(
    `${SHOP} ${TEAM} GRANT MODIFY, SELECT ON TABLE shop.sales.orders TO \`${BOB}\``,
  );
  expect((await preview(USE)).warnings).toEqual([
    { code: 'WAKES', message: expect.stringContaining('MODIFY on table shop.sales.orders') },
  ]);
});

test('a grant with an end does not shorten a longer one, and says so', async () => {
  const grant = (end: string) => `GRANT SELECT ON TABLE shop.sales.orders TO team UNTIL '${end}';`;
  const { preview } = await metastoreAfter(`${SHOP} ${TEAM} ${USE} ${grant('2030-06-01')}`);
  expect((await preview(grant('2030-03-01'))).warnings).toEqual([
    {
      code: 'STILL_HELD',
      message: expect.stringContaining('team keeps SELECT on table shop.sales.orders past this end'),
    },
  ]);
  expect((await preview(grant('2030-09-01'))).warnings).toEqual([]);
  const shortened = await preview(`REVOKE SELECT ON TABLE shop.sales.orders FROM team; ${grant('2030-03-01')}`);
  expect(shortened.warnings).toEqual([]);
});

test('a revoke that takes nothing away names the grant that still applies', async () => {
  const { preview } = await metastoreAfter(`${SHOP} ${TEAM} GRANT ALL PRIVILEGES ON CATALOG shop TO team`);
  const impact = await preview(`REVOKE SELECT ON TABLE shop.sales.orders FROM \`${ANA}\``);
  expect(impact.principalsLosing).toBe(0);
  expect(impact.warnings).toEqual([
    { code: 'STILL_HELD', message: expect.stringContaining('team, which has ALL PRIVILEGES on catalog shop') },
  ]);
  expect(codesIn(await preview('REVOKE MANAGE ON CATALOG shop FROM team'))).toEqual(['NOT_GRANTED']);
});

test('it finds the views and shares that break, and who loses by them', async () => {
  const { preview } =
    await metastoreAfter(`${SHOP} ${TEAM} ${USE} GRANT SELECT ON TABLE shop.sales.orders TO \`${BOB}\`;
    CREATE VIEW recent AS SELECT * FROM shop.sales.orders; ALTER VIEW recent OWNER TO \`${BOB}\`;
    GRANT USE SCHEMA, SELECT ON SCHEMA main.default TO \`${ANA}\`;
    CREATE SHARE feed; ALTER SHARE feed ADD TABLE shop.sales.orders; ALTER SHARE feed OWNER TO \`${BOB}\`;
    CREATE RECIPIENT partner; GRANT SELECT ON SHARE feed TO RECIPIENT partner`);
  expect(await preview(`REVOKE SELECT ON TABLE shop.sales.orders FROM \`${BOB}\``)).toMatchObject({
    broken: ['share feed', 'view main.default.recent'],
    losing: [{ name: ANA }, { name: BOB }],
    recipientsLosing: ['partner'],
    warnings: [{ code: 'BREAKS' }],
  });
});

test('it says which workspace loses a catalog, though everyone keeps it through another', async () => {
  const { preview } = await metastoreAfter(`${SHOP} CREATE WORKSPACE prod; CREATE WORKSPACE dev`);
  expect(await preview('ALTER CATALOG shop SET ISOLATED; ALTER CATALOG shop BIND WORKSPACE prod')).toMatchObject({
    principalsLosing: 0,
    warnings: [{ code: 'BINDING', message: 'Afterwards catalog shop cannot be reached from dev.' }],
  });
});

test('it warns an actor who locks itself out, and counts only what that actor may know', async () => {
  const { preview } = await metastoreAfter(`${SHOP} ${TEAM} ${USE} ALTER TABLE shop.sales.orders OWNER TO \`${ANA}\``);
  const impact = await preview(`ALTER TABLE shop.sales.orders OWNER TO \`${BOB}\``, ANA);
  expect(impact).toMatchObject({ limited: true, warnings: [{ code: 'LOCKOUT' }], losing: [{ name: ANA }] });
});

test('saving is a conflict when the impact has changed, and not when something unrelated has', async () => {
  const { preview, run, caller } = await metastoreAfter(`${SHOP} ${TEAM} ${USE}`);
  const script = 'GRANT SELECT ON TABLE shop.sales.orders TO team';
  const { digest } = await preview(script);
  const save = async (dryRun: boolean) =>
    write(await caller(ADMIN), (draft) => runScript(draft, script).then(() => requireImpact(draft, digest)), {
      dryRun,
    });
  await run('CREATE USER `aaron@example.com`; CREATE TABLE other (id INT)');
  expect((await save(true)).changes).toHaveLength(1);
  await run('ALTER GROUP team ADD USER `aaron@example.com`');
  await expect(save(false)).rejects.toMatchObject({ code: 'CONFLICT' });
});
