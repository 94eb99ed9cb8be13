import { expect, test } from 'vitest';
import { ADMIN, example, installation } from './testing';

const RETAIL = [example('show-grants.csv'), example('members.csv')];
const SALES = ['TABLE', 'retail.gold.daily_sales'] as const;

test.each([
  ['in one order', RETAIL],
  ['in the other', RETAIL.toReversed()],
])('the retail files give the right answers %s', async (_, files) => {
  const { load, whoCan, check, object } = await installation();
  const report = await load(files);

  expect(await whoCan('SELECT', ...SALES)).toEqual([
    'analyst@example.com',
    'engineer@example.com',
    'intern@example.com',
  ]);
  expect(await whoCan('MANAGE', ...SALES)).toEqual([ADMIN, 'engineer@example.com']);
  expect((await check('contractor@example.com', 'SELECT', ...SALES)).fix?.grants).toMatchObject([
    { privilege: 'USE CATALOG', object: { name: 'retail' } },
    { privilege: 'USE SCHEMA', object: { name: 'retail.gold' } },
  ]);
  const robot = await check('7c1f0a52-3b9e-4d61-9a0c-5e2d8f4b6a17', 'MODIFY', 'TABLE', 'retail.bronze.raw-orders');
  expect(robot).toMatchObject({
    allowed: false,
    principal: { kind: 'SERVICE PRINCIPAL' },
    fix: { grants: [{ privilege: 'SELECT' }] },
  });
  expect(await object(...SALES)).toMatchObject({ ownerId: null, subtype: null });
  expect(report).toMatchObject({
    grants: { added: { total: 11 } },
    unrecognisedPrivileges: { items: ['READ SEMANTIC GRAPH'] },
    groupsWithUnknownMembers: { total: 0 },
  });
});

test('a preview says what the import then does, and a repeat changes nothing', async () => {
  const { load, object } = await installation();
  const preview = await load(RETAIL, { dryRun: true });
  expect(await object('CATALOG', 'retail')).toBeUndefined();
  expect(await load(RETAIL, { expectRevision: preview.revision })).toEqual({ ...preview, revision: 2 });
  expect(await load(RETAIL)).toMatchObject({ changeCount: 0, revision: 2 });
});

test.each([
  [undefined, 'fleet_dev'],
  [{ catalog: 'fleet_prod' }, 'fleet_prod'],
])('the notebook, given %o, sets up %s', async (params, catalog) => {
  const { load, store, object, check, principal } = await installation();
  const report = await load([example('notebook.sql')], { params });

  const trips = await object('TABLE', `${catalog}.silver.trips`);
  const columns = (await store.readDetails([trips!.id])).find(({ section }) => section === 'columns');
  expect(JSON.parse(columns!.value)).toHaveLength(4);
  expect(report.skipped.items).toEqual([expect.stringContaining('notebook.sql, line 21: Skipped INSERT')]);
  expect(await principal('fleet-readers')).toMatchObject({ kind: 'GROUP', membersUnknown: true });
  expect((await check('fleet-readers', 'SELECT', 'TABLE', `${catalog}.silver.trips`)).allowed).toBe(true);
  expect((await load([example('notebook.sql')], { params })).changeCount).toBe(0);
});

test.each([
  ['together', [[example('table_privileges.csv'), example('tables.csv')]]],
  ['one after the other', [[example('table_privileges.csv')], [example('tables.csv')]]],
])('the views of the information schema, %s, add no grant but objects, owners and comments', async (_, imports) => {
  const { load, allGrants, object, principal, details } = await installation();
  await load(RETAIL);
  const before = await allGrants();
  for (const files of imports) await load(files);

  expect(await allGrants()).toEqual(before);
  const { id: ownerId } = (await principal('Data-Eng'))!;
  expect(await object('TABLE', 'retail.gold.top_stores')).toMatchObject({ kind: 'MATERIALIZED VIEW', ownerId });
  expect(await object(...SALES)).toMatchObject({ subtype: 'MANAGED', ownerId });
  expect(await details(...SALES)).toEqual({ comment: 'Sales by store, per day' });
  expect(await details('TABLE', 'retail.gold.top_stores')).toEqual({});
  expect(await details('TABLE', 'retail.bronze.raw-orders')).toEqual({ comment: '=1+1 is text' });
  expect((await load(imports.flat())).changeCount).toBe(0);
});
