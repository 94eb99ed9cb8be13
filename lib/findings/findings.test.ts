import { expect, test } from 'vitest';
import { setUpIfNew } from '@/lib/auth/set-up';
import { read, write } from '@/lib/gate/gate';
import { toCsv } from '@/lib/questions/question';
import { operatorOf } from '@/lib/server/operator';
import { runScript } from '@/lib/sql/run';
import { openTestStore } from '@/lib/store/testing';
import { dismissFinding, dismissInput, fixFinding, restoreFinding } from './act';
import { findingCounts } from './counts';
import { findingsQuestion } from './list';
import { currentRun } from './run';

const [ADMIN, ANA, BOB] = ['admin@x.io', 'ana@x.io', 'bob@x.io'];
const OPEN = 'GRANT USE CATALOG, USE SCHEMA, SELECT ON CATALOG c TO `account users`;';

async function installation(script) {
  const clock = { now: Date.UTC(2030, 0, 1) };
  const { store } = await openTestStore({ clock: () => clock.now });
  await setUpIfNew(store, ADMIN);
  const as = (name) => operatorOf(store, name);
  const admin = await as(ADMIN);
  const run = (sql) => write(admin, (draft) => runScript(draft, sql.replace(/\b(ana|bob)\b/g, '`$1@x.io`')));
  const list = async (input = {}, name = ADMIN) =>
    read(await as(name), (reader) => findingsQuestion.run(reader, findingsQuestion.input.parse(input)));
  await run(`CREATE USER ana; CREATE USER bob; CREATE GROUP team;
    CREATE CATALOG c; CREATE SCHEMA c.s; CREATE TABLE c.s.t (id INT); ${script}`);
  return { store, clock, admin, as, run, list };
}

test('the list is gravest first, filtered, counted and paged', async () => {
  const { list } = await installation(`${OPEN} GRANT SELECT ON TABLE c.s.t TO ana; GRANT SELECT ON SCHEMA c.s TO bob;
    GRANT MODIFY ON TABLE c.s.t TO \`account users\``);
  const { items, limited } = await list();
  expect(limited).toBe(false);
  expect(items.map(({ severity, type, object }) => `${severity} ${type} ${object.name}`)).toEqual([
    'high open-data c.s.t',
    'medium open-data c',
    'low redundant-grant c.s',
    'low redundant-grant c.s.t',
  ]);
  const first = await list({ limit: 3 });
  expect([...first.items, ...(await list({ cursor: first.next })).items]).toEqual(items);
  expect(await list({ filter: 'ANA@' })).toMatchObject({ total: 1, items: [items[3]] });
  expect(await list({ type: 'open-data', severity: 'low' })).toMatchObject({
    total: 0,
    counts: { open: 0, 'open-data': 0, 'redundant-grant': 2 },
  });
});

test('a limited view is said, and a hidden finding is answered like an absent one', async () => {
  const { list, as } = await installation(OPEN);
  const [{ key }] = (await list()).items;
  expect(await list({}, ANA)).toMatchObject({ total: 0, limited: true, counts: { open: 0, 'open-data': 0 } });
  for (const each of [key, 'open-data-999']) {
    await expect(dismissFinding(await as(ANA), { key: each, reason: 'Fine' })).rejects.toMatchObject({
      code: 'NOT_FOUND',
      message: `There is no finding '${each}' that you can see. It may have been fixed.`,
    });
  }
});

test('a manager dismisses and restores, and a reader of metadata only looks', async () => {
  const { list, as, admin, clock } = await installation(`${OPEN} GRANT READ METADATA ON CATALOG c TO bob`);
  const [{ key }] = (await list()).items;
  const denied = { code: 'PERMISSION_DENIED' };
  expect(dismissInput.safeParse({ key, reason: ' ' }).success).toBe(false);
  await expect(dismissFinding(await as(BOB), { key, reason: 'Fine' })).rejects.toMatchObject(denied);
  await expect(dismissFinding(admin, { key, reason: 'Fine', seen: 'Else' })).rejects.toMatchObject({
    code: 'CONFLICT',
  });

  await dismissFinding(admin, { key, reason: '=Public data' });
  expect(await list()).toMatchObject({ total: 0, counts: { dismissed: 1 } });
  const dismissed = await list({ status: 'dismissed' }, BOB);
  expect(dismissed.items).toMatchObject([{ key, dismissal: { by: ADMIN, at: clock.now, reason: '=Public data' } }]);
  expect(toCsv(findingsQuestion.table(dismissed))).toContain(
    `dismissed,${ADMIN},2030-01-01T00:00:00.000Z,'=Public data`,
  );

  await expect(restoreFinding(await as(BOB), { key })).rejects.toMatchObject(denied);
  await restoreFinding(admin, { key });
  expect((await list()).items).toMatchObject([{ key, dismissal: null }]);
});

test('a dismissal outlasts a rename, but not a worsening or a new grant', async () => {
  const { list, admin, run } = await installation(`${OPEN} CREATE TABLE c.s.u (id INT)`);
  const [{ key }] = (await list()).items;
  await dismissFinding(admin, { key, reason: 'Public' });
  await run('ALTER TABLE c.s.t RENAME TO c.s.renamed; DROP TABLE c.s.u');
  expect((await list()).total).toBe(0);
  await run('CREATE TABLE c.s.salaries (id INT)');
  expect((await list()).items).toMatchObject([{ key, status: 'open', dismissal: { reason: 'Public' } }]);

  await dismissFinding(admin, { key, reason: 'Still public' });
  await run(`REVOKE SELECT ON CATALOG c FROM \`account users\`; ${OPEN}`);
  expect((await list()).items).toMatchObject([{ type: 'open-data', dismissal: null }]);
});

test('a dismissal covers only what its author could see', async () => {
  const { list, as } = await installation(`CREATE STORAGE CREDENTIAL key;
    CREATE EXTERNAL LOCATION lake URL 's3://b' WITH (STORAGE CREDENTIAL key);
    CREATE TABLE c.s.ext (id INT) LOCATION 's3://b/ext'; CREATE TABLE c.default.secret (id INT) LOCATION 's3://b/secret';
    GRANT READ FILES ON EXTERNAL LOCATION lake TO ana; GRANT MANAGE ON EXTERNAL LOCATION lake TO bob;
    GRANT USE CATALOG ON CATALOG c TO bob; GRANT READ METADATA ON SCHEMA c.s TO bob`);
  const [{ key }] = (await list()).items;
  await dismissFinding(await as(BOB), { key, reason: 'Only c.s.ext' });
  expect([(await list({}, BOB)).total, (await list()).total]).toEqual([0, 1]);
});

test('a fix is previewed, and is not saved once its impact differs', async () => {
  const { list, admin, run } = await installation('ALTER GROUP team ADD USER ana; GRANT SELECT ON TABLE c.s.t TO team');
  const fix = { key: (await list()).items[0].key, fix: 'grant' as const };
  const { impact, sql } = await fixFinding(admin, { ...fix, dryRun: true });
  expect(impact.gaining).toMatchObject([{ name: ANA }]);
  expect(sql).toMatch(/^GRANT USE CATALOG ON CATALOG c TO .?team.?;\nGRANT USE SCHEMA/);
  await run('ALTER GROUP team ADD USER bob');
  await expect(fixFinding(admin, { ...fix, digest: impact.digest })).rejects.toMatchObject({ code: 'CONFLICT' });
  await expect(fixFinding(admin, { ...fix, fix: 'drop' })).rejects.toThrow('are: grant, remove.');
  expect(await fixFinding(admin, fix)).toMatchObject({ changes: 2 });
  expect((await list()).total).toBe(0);
});

test('a fix takes the kind of principal that it asks for', async () => {
  const { list, admin } = await installation('GRANT MANAGE ON CATALOG c TO ana');
  const fix = { key: (await list()).items[0].key, fix: 'move' as const };
  await expect(fixFinding(admin, fix)).rejects.toThrow('Name the group');
  await expect(fixFinding(admin, { ...fix, to: BOB })).rejects.toThrow('is not a group');
  await expect(fixFinding(admin, { ...fix, fix: 'remove', to: 'team' })).rejects.toThrow('takes no principal');
  expect(await fixFinding(admin, { ...fix, to: 'team' })).toMatchObject({ changes: 2, sql: null });
});

test.each([
  ['broken-view', 'CREATE VIEW c.s.v AS SELECT * FROM c.s.t; ALTER VIEW c.s.v OWNER TO ana'],
  ['broken-share', 'CREATE SHARE out; ALTER SHARE out ADD TABLE c.s.t; ALTER SHARE out OWNER TO ana'],
])('a new owner who would not mend a %s is called out, and ends its dismissal', async (type, script) => {
  const { list, admin } = await installation(script);
  const [{ key }] = (await list({ type })).items;
  const warningsFor = async (to) =>
    (await fixFinding(admin, { key, fix: 'transfer', to, dryRun: true })).impact.warnings;
  expect(await warningsFor(ADMIN)).toEqual([]);
  expect(await warningsFor(BOB)).toMatchObject([{ message: expect.stringContaining('stays broken') }]);
  await dismissFinding(admin, { key, reason: 'Ana is on it' });
  await fixFinding(admin, { key, fix: 'transfer', to: BOB });
  expect((await list({ type })).items).toMatchObject([{ key, status: 'open' }]);
});

test('a run is shared until the revision changes or a grant ends', async () => {
  const { store, clock, run, list } = await installation(`GRANT SELECT ON TABLE c.s.t TO ana;
    GRANT USE CATALOG, USE SCHEMA ON CATALOG c TO ana UNTIL '2030-02-01'`);
  const current = () => store.read((state) => currentRun(store, state, clock.now));
  const [first, second] = await Promise.all([current(), current()]);
  expect(second).toBe(first);
  clock.now = Date.UTC(2030, 1, 1) - 1;
  expect(await current()).toBe(first);
  expect((await list()).total).toBe(0);
  clock.now++;
  expect((await list()).items).toMatchObject([{ type: 'dormant-grant' }]);
  await run('DROP TABLE c.s.t');
  expect((await list()).total).toBe(0);
});

test("the home page's counts are current while runs are quick, and otherwise say when they were taken", async () => {
  const { store, clock, admin, run, list } = await installation(`${OPEN} GRANT SELECT ON TABLE c.s.t TO ana`);
  const counts = () => read(admin, findingCounts);
  const redundant = async () => {
    const { counts: byType, foundAt } = await counts();
    return [byType['redundant-grant'], foundAt];
  };
  expect(await redundant()).toEqual([1, null]);
  await run('GRANT SELECT ON TABLE c.s.t TO bob');
  expect(await redundant()).toEqual([2, null]);
  await dismissFinding(admin, dismissInput.parse({ key: (await list()).items[0].key, reason: 'Known' }));
  const { total, counts: listed } = await list();
  expect({ total, counts: listed }).toMatchObject(await counts().then(({ total, counts }) => ({ total, counts })));

  await run('GRANT SELECT ON SCHEMA c.s TO ana');
  const at = clock.now;
  await store.read((state) => [currentRun(store, state, at), (clock.now += 5000)][0]);
  await run('DROP TABLE c.s.t');
  expect(await redundant()).toEqual([3, at]);
  clock.now = at + 20 * 5000;
  expect(await redundant()).toEqual([3, at]);
  await expect.poll(redundant).toEqual([1, null]);
});
