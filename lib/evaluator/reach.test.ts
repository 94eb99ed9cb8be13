import { expect, test } from 'vitest';
import { contextOf } from './context';
import { METASTORE_ID } from './facts';
import { reach } from './reach';
import { State } from './state/state';
import { Subject } from './subject';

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
