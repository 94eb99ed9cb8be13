import fc from 'fast-check';
import { expect, test } from 'vitest';
import { contextOf } from '../context';
import { METASTORE_ID } from '../facts';
import { placeOf } from '../place';
import { reach } from './reach';
import { State } from '../state/state';
import { Subject } from '../subject';

const ann = { id: 3, kind: 'USER', name: 'ann@example.com', active: true, workspaceId: null };
const object = (id, kind, parentId, ownerId) => ({
  id,
  kind,
  subtype: null,
  parentId,
  name: `n${id}`,
  ownerId,
  path: null,
});

test('an owner of very many tables reaches those that a check allows, and no others', () => {
  const state = new State();
  const [CATALOG, USABLE, LOCKED] = [4, 5, 6];
  const tables = Array.from({ length: 30_000 }, (_, at) =>
    object(10 + at, 'TABLE', at % 2 ? USABLE : LOCKED, at % 5 ? ann.id : null),
  );
  state.load('principal', [ann]);
  state.load('securable', [
    object(METASTORE_ID, 'METASTORE', 0, null),
    object(CATALOG, 'CATALOG', METASTORE_ID, ann.id),
    object(USABLE, 'SCHEMA', CATALOG, ann.id),
    object(LOCKED, 'SCHEMA', CATALOG, null),
    ...tables,
  ]);
  state.load('grant', [{ id: 7, securableId: 15, granteeId: ann.id, privilege: 'SELECT', expiresAt: null }]);

  const subject = new Subject(contextOf(state, 0), ann);
  const reached = reach(subject, 'SELECT').map(({ name }) => name);
  expect(reached).toHaveLength(12_001);
  expect(reached).toEqual(
    tables
      .filter((table) => subject.can('SELECT', table))
      .map(({ name }) => name)
      .sort(),
  );
});

test('SELECT on one schema and MODIFY on the next let one modify neither', () => {
  const state = new State();
  const [CATALOG, READ, WRITTEN] = [4, 5, 6];
  state.load('principal', [ann]);
  state.load('securable', [
    object(METASTORE_ID, 'METASTORE', 0, null),
    object(CATALOG, 'CATALOG', METASTORE_ID, ann.id),
    ...[READ, WRITTEN].flatMap((id) => [object(id, 'SCHEMA', CATALOG, ann.id), object(id + 2, 'TABLE', id, null)]),
  ]);
  state.load('grant', [
    { id: 10, securableId: READ, granteeId: ann.id, privilege: 'SELECT', expiresAt: null },
    { id: 11, securableId: WRITTEN, granteeId: ann.id, privilege: 'MODIFY', expiresAt: null },
  ]);
  // Owning a volume there makes it look into the first schema too.
  state.apply([{ type: 'securable', before: null, after: object(13, 'VOLUME', READ, ann.id) }]);
  expect(reach(new Subject(contextOf(state, 0), ann), 'MODIFY')).toEqual([]);
});

test('among many schemas that are granted in different ways, reach lists just what checks allow', () => {
  const privileges = [
    'SELECT',
    'MODIFY',
    'READ VOLUME',
    'WRITE VOLUME',
    'APPLY TAG',
    'USE SCHEMA',
    'MANAGE',
    'READ METADATA',
  ];
  const kinds = ['TABLE', 'TABLE', 'VIEW', 'VOLUME'];
  const owner = fc.constantFrom(ann.id, null, null, null);
  const granted = fc.array(fc.constantFrom(...privileges, 'USE SCHEMA', 'ALL PRIVILEGES'), { maxLength: 3 });
  const leaf = fc.tuple(fc.constantFrom(...kinds), owner, fc.oneof(fc.constant([]), granted));
  const schemas = fc.array(fc.tuple(owner, granted, fc.array(leaf, { maxLength: 5 })), {
    minLength: 30,
    maxLength: 30,
  });
  const property = fc.property(schemas, fc.subarray(privileges, { maxLength: 1 }), (world, onCatalog) => {
    const objects = [object(METASTORE_ID, 'METASTORE', 0, null)];
    const grants = [];
    let id = 1000;
    const add = (kind, parentId, ownerId, words) => {
      const securableId = ++id;
      objects.push(object(securableId, kind, parentId, ownerId));
      for (const privilege of words)
        grants.push({ id: ++id, securableId, granteeId: ann.id, privilege, expiresAt: null });
      return securableId;
    };
    const catalogId = add('CATALOG', METASTORE_ID, null, ['USE CATALOG', ...onCatalog]);
    for (const [ownerId, words, leaves] of world) {
      const schemaId = add('SCHEMA', catalogId, ownerId, words);
      for (const [kind, ...rest] of leaves) add(kind, schemaId, ...rest);
    }
    const state = new State();
    state.load('principal', [ann]);
    state.load('securable', objects);
    state.load('grant', grants);
    const subject = () => new Subject(contextOf(state, 0), ann);
    for (const privilege of privileges) {
      const actedOn = objects.filter((each) => placeOf(state, each).shape.actions.includes(privilege));
      expect(reach(subject(), privilege)).toEqual(actedOn.filter((each) => subject().can(privilege, each)));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});
