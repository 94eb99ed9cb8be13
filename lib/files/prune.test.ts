import { expect, test } from 'vitest';
import type { ImportReport } from './report';
import { reportInLines } from './report-words';
import { file, grants, installation, json, members, resource, table, terraformState } from './testing';

const START = [
  'a,USE CATALOG,CATALOG,c',
  'b,USE CATALOG,CATALOG,c',
  'a,SELECT,CATALOG,c',
  'a,USE SCHEMA,SCHEMA,c.s',
  'a,SELECT,TABLE,c.s.t',
  'b,SELECT,TABLE,c.s.t',
  'b,SELECT,TABLE,c.s.u',
  'b,READ VOLUME,VOLUME,c.s.v',
  'b,SELECT,TABLE,other.s.t',
];
const PRIVILEGES = 'grantee,table_catalog,table_schema,table_name,privilege_type,inherited_from';
const TABLES = 'table_catalog,table_schema,table_name,table_type';
const single = { table: 'c.s.t', principal: 'a', privileges: ['MODIFY'] };

const lost = ({ losses }: ImportReport) =>
  losses.map(({ what, name, note }) => `${what} ${name} ${note}`.trim()).sort();

async function started() {
  const made = await installation();
  await made.load([grants(...START), members('a,ann@example.com', 'a,bob@example.com', 'b,bob@example.com')]);
  return made;
}

test('each kind of file removes only what it covers', async () => {
  const { load } = await started();
  const lossesOf = async (prune: 'named' | 'catalogs' | undefined, ...files: Parameters<typeof load>[0]) =>
    lost(await load(files, { prune, dryRun: true }));
  const ON_T = 'grant c.s.t SELECT for b';
  const ON_U = 'grant c.s.u SELECT for b';

  // A table's own listing names its catalog, and has none of the catalog's other grants.
  const oneTable = grants('a,SELECT,CATALOG,c', 'a,SELECT,TABLE,c.s.t');
  expect(await lossesOf(undefined, oneTable)).toEqual([]);
  expect(await lossesOf('named', oneTable)).toEqual([ON_T]);
  expect(await lossesOf('catalogs', oneTable)).toEqual([ON_T, ON_U]);
  expect(await lossesOf('named', grants('a,USE CATALOG,CATALOG,c', 'a,SELECT,CATALOG,c'))).toEqual([
    'grant c USE CATALOG for b',
  ]);

  expect(await lossesOf('named', table(PRIVILEGES, 'a,c,s,u,SELECT,CATALOG'))).toEqual([ON_U]);
  expect(await lossesOf('catalogs', table(PRIVILEGES))).toEqual([]);

  const listing = table(TABLES, 'c,s,t,MANAGED');
  expect(await lossesOf('named', listing)).toEqual([]);
  expect(await lossesOf('catalogs', listing)).toEqual([ON_U, 'object c.s.u']);
  expect(await lossesOf('catalogs', listing, grants('a,SELECT,TABLE,other.s.x'))).toEqual([
    ON_U,
    'grant other.s.t SELECT for b',
    'object c.s.u',
  ]);

  const one = resource('databricks_grant', single);
  expect(await lossesOf('named', terraformState(one))).toEqual(['grant c.s.t SELECT for a']);
  const all = resource('databricks_grants', { table: 'c.s.t', grant: [{ principal: 'a', privileges: ['SELECT'] }] });
  expect(await lossesOf('named', terraformState(all))).toEqual([ON_T]);
  const destroyed = { ...one, change: { actions: ['delete'], before: one.values, after: null } };
  const plan = json({ format_version: '1.2', planned_values: { root_module: {} }, resource_changes: [destroyed] });
  expect(await lossesOf('named', plan)).toEqual(['grant c.s.t SELECT for a']);

  expect(await lossesOf('named', members('a,ann@example.com'))).toEqual(['membership bob@example.com in a']);
  expect(await lossesOf('named', json([{ displayName: 'a' }]))).toEqual([]);
  expect(await lossesOf('named', json([{ displayName: 'b', members: [] }]))).toEqual([
    'membership bob@example.com in b',
  ]);
  const user = { userName: 'ann@example.com', groups: [{ value: '1', display: 'b' }] };
  expect(await lossesOf('named', json([user]))).toEqual([]);

  expect(await lossesOf('catalogs', file('a.sql', 'GRANT SELECT ON TABLE c.s.t TO a'))).toEqual([]);
  expect(await lossesOf('named', oneTable, file('a.sql', 'CREATE GROUP z; GRANT SELECT ON c.s.t TO b'))).toEqual([]);
});

test('grants with an end, and the admins among a workspace’s users, stay; and a repeat changes nothing', async () => {
  const { load, sql, store, allGrants } = await started();
  await sql(`GRANT MODIFY ON TABLE c.s.t TO b UNTIL '2999-01-01'`);
  const files = [grants('a,SELECT,TABLE,c.s.t'), members('_workspace_users_w,ann@example.com')];
  expect(lost(await load(files, { prune: 'named' }))).toEqual(['grant c.s.t SELECT for b']);
  expect((await allGrants()).filter((grant) => grant.includes(' c.s.t '))).toEqual([
    'MODIFY c.s.t b',
    'SELECT c.s.t a',
  ]);
  expect((await load(files, { prune: 'named' })).changeCount).toBe(0);
  expect(await store.db.membership.count()).toBe(5);
});

test('every loss is listed, before anything else that changes', async () => {
  const { load } = await installation();
  const rows = Array.from({ length: 50 }, (_, index) => `g${index},SELECT,TABLE,c.s.t`);
  await load([grants(...rows)]);
  const lines = reportInLines(await load([grants('new,SELECT,TABLE,c.s.t')], { prune: 'named', dryRun: true }), true);
  expect(lines[1]).toBe('Lost (50):');
  expect(lines.slice(2, 52).sort()).toEqual(
    rows.map((_, index) => `  grant, table c.s.t: SELECT for g${index}`).sort(),
  );
});
