/** What no scenario file can state, and random metastores seldom come to. */
import { beforeEach, expect, test } from 'vitest';
import { bootstrap } from '@/lib/commands/bootstrap';
import { decodeDetails } from '@/lib/commands/details';
import { MemoryMetastore } from '@/lib/commands/memory-metastore';
import { runCommands } from '@/lib/commands/run';
import { visibleDetails } from '@/lib/commands/visible-details';
import { contextOf } from '@/lib/evaluator/context';
import { explain } from '@/lib/evaluator/explain';
import { Impact } from '@/lib/evaluator/impact/impact';
import { lookUp, requirePrincipal } from '@/lib/evaluator/names';
import { Viewer } from '@/lib/evaluator/viewer';

const ADMIN = 'admin@example.com';
const ANN = 'ann@example.com';
const METASTORE = { kind: 'METASTORE', name: '' };
const MAIN = { kind: 'CATALOG', name: 'main' };
const ORDERS = { kind: 'TABLE', name: 'main.default.orders' };
const DENIED = { code: 'PERMISSION_DENIED' };

let metastore;

const run = (actor, ...commands) =>
  metastore.write({ principalId: requirePrincipal(metastore.state, actor).id, door: 'api' }, (draft) =>
    runCommands(draft, commands),
  );
const create = (object, fields) => run(ADMIN, { type: 'create', ...object, ...fields });
const grant = (object, ...privileges) => run(ADMIN, { type: 'grant', object, privileges, grantee: ANN });
const viewerOf = (name) => new Viewer(contextOf(metastore.state, 0), requirePrincipal(metastore.state, name));

async function detailsFor(name, ref) {
  const object = viewerOf(name).find(ref);
  return visibleDetails(viewerOf(name), object, decodeDetails(await metastore.readDetails([object.id])));
}

/** As an import would leave them. */
const writeFacts = (plan) => metastore.write({ principalId: null, door: 'setup' }, plan);

beforeEach(async () => {
  metastore = new MemoryMetastore(() => 0);
  await writeFacts((draft) => bootstrap(draft, ADMIN));
  await run(ADMIN, { type: 'createPrincipal', kind: 'USER', name: ANN });
  await create(ORDERS);
  await grant(MAIN, 'BROWSE', 'USE SCHEMA');
});

test('editing the allowlist takes MANAGE ALLOWLIST', async () => {
  const entry = { type: 'MAVEN', value: 'org.example:reader:1.0' };
  await expect(run(ANN, { type: 'setAllowlistEntry', entry, present: true })).rejects.toMatchObject(DENIED);
  await grant(METASTORE, 'MANAGE ALLOWLIST');
  await run(ANN, { type: 'setAllowlistEntry', entry, present: true });
  expect((await detailsFor(ANN, METASTORE)).allowlist).toEqual([entry]);
  await run(ANN, { type: 'setAllowlistEntry', entry, present: false });
  expect((await detailsFor(ANN, METASTORE)).allowlist).toBeUndefined();
});

test("editing a clean room's assets and notebooks takes MODIFY CLEAN ROOM, which managing it does not give", async () => {
  const object = { kind: 'CLEAN ROOM', name: 'study' };
  const edits = [
    { type: 'setAsset', object, asset: ORDERS, present: true },
    { type: 'setNotebook', object, notebook: 'Overlap', present: true },
  ];
  await create(object);
  await grant(object, 'MANAGE', 'EXECUTE CLEAN ROOM TASK');
  for (const edit of edits) await expect(run(ANN, edit)).rejects.toMatchObject(DENIED);
  await grant(object, 'MODIFY CLEAN ROOM');
  await run(ANN, ...edits);
  expect(viewerOf(ANN).assetsOf(lookUp(metastore.state, object))).toMatchObject([{ name: 'orders' }]);
  expect((await detailsFor(ANN, object)).notebooks).toEqual(['Overlap']);
});

test.each([
  ['MODIFY', 'SELECT'],
  ['SELECT', 'MODIFY'],
])('a lineage edge takes %s and also %s', async (first, second) => {
  const object = { kind: 'EXTERNAL METADATA', name: 'dashboard' };
  const edge = { type: 'setLineage', object, direction: 'UPSTREAM', other: ORDERS, present: true };
  const on = { MODIFY: object, SELECT: ORDERS };
  await create(object);
  await grant(object, 'BROWSE');
  await grant(on[first], first);
  await expect(run(ANN, edge)).rejects.toMatchObject(DENIED);
  await grant(on[second], second);
  expect((await run(ANN, edge)).changes).toMatchObject([{ type: 'link', after: { kind: 'UPSTREAM' } }]);
});

test("a foreign catalog's authorized paths take CREATE FOREIGN SECURABLE on the location over them", async () => {
  const connection = { kind: 'CONNECTION', name: 'hive' };
  const location = { kind: 'EXTERNAL LOCATION', name: 'raw' };
  const mount = (path) =>
    run(ANN, { type: 'create', kind: 'CATALOG', name: 'legacy', connection: 'hive', authorizedPaths: [path] });
  await create(connection);
  await create({ kind: 'STORAGE CREDENTIAL', name: 'lake' });
  await create(location, { path: 's3://lake/raw', credential: 'lake' });
  await grant(METASTORE, 'CREATE CATALOG');
  await grant(connection, 'CREATE FOREIGN CATALOG');
  await grant(location, 'READ FILES');
  await expect(mount('s3://lake/raw/hive')).rejects.toMatchObject(DENIED);
  await grant(location, 'CREATE FOREIGN SECURABLE');
  await expect(mount('s3://lake/raw2')).rejects.toMatchObject({ code: 'INVALID' });
  await mount('s3://lake/raw/hive');
  expect(lookUp(metastore.state, { kind: 'CATALOG', name: 'legacy' })).toMatchObject({ subtype: 'FOREIGN' });
});

test('tagging a version takes APPLY TAG on the model, and ASSIGN for a governed tag', async () => {
  const object = { kind: 'MODEL', name: 'main.default.churn' };
  const tag = (key) => run(ANN, { type: 'setTags', object, version: 1, tags: [{ key, value: 'Live' }] });
  await create(object);
  await run(ADMIN, { type: 'addVersion', object }, { type: 'createGovernedTag', key: 'Stage', values: ['Live'] });
  await grant(object, 'EXECUTE', 'CREATE MODEL VERSION');
  await expect(tag('Note')).rejects.toMatchObject(DENIED);
  await grant(object, 'APPLY TAG');
  await tag('Note');
  await expect(tag('Stage')).rejects.toMatchObject(DENIED);
  expect((await detailsFor(ANN, object)).versions).toMatchObject([{ tags: [{ key: 'Note', value: 'Live' }] }]);
});

test("BROWSE shows neither a routine's body nor a model's versions, and EXECUTE shows both", async () => {
  const routine = { kind: 'FUNCTION', name: 'main.default.score' };
  const model = { kind: 'MODEL', name: 'main.default.churn' };
  const shown = async () => [
    (await detailsFor(ANN, routine)).definition,
    (await detailsFor(ANN, model)).versions?.length,
  ];
  await create(routine, { definition: 'RETURN 42' });
  await create(model);
  await run(ADMIN, { type: 'addVersion', object: model });
  expect(await shown()).toEqual([undefined, undefined]);
  await grant(MAIN, 'EXECUTE');
  expect(await shown()).toEqual(['RETURN 42', 1]);
});

test.each([{ sourcesUnknown: true }, { ownerId: null }])(
  'a view imported with %o can be read, with a caveat that its sources were not checked',
  async (fields) => {
    const view = { kind: 'VIEW', name: 'main.default.recent' };
    await create(view);
    await grant(view, 'SELECT');
    await writeFacts((draft) => draft.edit('securable', lookUp(draft.state, view), fields));
    const viewer = viewerOf(ANN);
    const answer = explain(viewer, viewer.principal, 'SELECT', viewer.find(view));
    expect(answer).toMatchObject({ allowed: true, caveats: [{ code: 'UNCHECKED_SOURCES' }] });
  },
);

test('an unrecognised privilege is shown as such, outlasts REVOKE ALL PRIVILEGES and goes when named', async () => {
  const revoke = (privilege) => run(ADMIN, { type: 'revoke', object: ORDERS, privileges: [privilege], grantee: ANN });
  const table = lookUp(metastore.state, ORDERS);
  const imported = { securableId: table.id, granteeId: viewerOf(ANN).principal.id, expiresAt: null, requestId: null };
  await writeFacts((draft) => draft.add('grant', { ...imported, privilege: 'FORESEE' }));
  await revoke('ALL PRIVILEGES');
  expect(viewerOf(ADMIN).grantsOn(table)).toMatchObject([{ privilege: 'FORESEE', recognised: false }]);
  await revoke('FORESEE');
  expect(viewerOf(ADMIN).grantsOn(table)).toEqual([]);
});

test('refusing a privilege that does not apply lists those that do', async () => {
  await expect(grant(ORDERS, 'EXECUTE')).rejects.toThrow(
    /ALL PRIVILEGES, SELECT, MODIFY, APPLY TAG, MANAGE, READ METADATA/,
  );
});

test('a path that overlaps a hidden table is refused without naming the table', async () => {
  const location = { kind: 'EXTERNAL LOCATION', name: 'raw' };
  await create({ kind: 'STORAGE CREDENTIAL', name: 'lake' });
  await create(location, { path: 's3://lake/raw', credential: 'lake' });
  await create({ kind: 'CATALOG', name: 'hr' });
  await create({ kind: 'TABLE', name: 'hr.default.layoffs' }, { path: 's3://lake/raw/x/layoffs' });
  await grant(location, 'CREATE EXTERNAL TABLE');
  await grant(MAIN, 'CREATE TABLE');
  await expect(
    run(ANN, { type: 'create', kind: 'TABLE', name: 'main.default.mine', path: 's3://lake/raw/x' }),
  ).rejects.toMatchObject({
    code: 'INVALID',
    message: expect.not.stringContaining('layoffs'),
  });
});

test('the impact of a revoke on a table follows views over it to any depth', async () => {
  const names = ['orders', 'first', 'second', 'third'].map((name) => `main.default.${name}`);
  await grant(MAIN, 'CREATE TABLE');
  await grant(ORDERS, 'SELECT');
  for (const [depth, name] of names.slice(1).entries()) {
    await run(ANN, { type: 'create', kind: 'VIEW', name, sources: [{ privilege: 'SELECT', name: names[depth] }] });
  }
  const affected = await metastore.read(async (before) => {
    const { changes } = await run(ADMIN, { type: 'revoke', object: ORDERS, privileges: ['SELECT'], grantee: ANN });
    const impact = await Impact.of(contextOf(before, 0), contextOf(metastore.state, 0), changes);
    return [...impact.sets()].flatMap(({ objects, differences }) =>
      differences.length > 0 ? objects.map(({ name }) => name) : [],
    );
  });
  expect(affected.sort()).toEqual(['first', 'orders', 'second', 'third']);
});
