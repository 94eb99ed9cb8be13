import { expect, test } from 'vitest';
import { contextOf } from './context';
import { METASTORE_ID } from './facts';
import { lookUpPrincipal } from './names';
import { placeNamed } from './place';
import { State } from './state/state';
import { Subject } from './subject';

const ann = { id: 3, kind: 'USER', name: 'ann@example.com', active: true, workspaceId: null };
const object = (id, kind, parentId, name, ownerId = null) => ({ id, kind, parentId, name, ownerId, path: null });
const table = object(6, 'TABLE', 5, 'x');
const grant = { id: 8, securableId: 6, granteeId: ann.id, privilege: 'SELECT', expiresAt: null };
const TABLE = { kind: 'TABLE', name: 'c.s.x' };

function shop() {
  const state = new State();
  state.load('principal', [ann]);
  state.load('securable', [
    object(METASTORE_ID, 'METASTORE', 0, ''),
    object(4, 'CATALOG', METASTORE_ID, 'c', ann.id),
    object(5, 'SCHEMA', 4, 's', ann.id),
    table,
    object(7, 'VOLUME', 5, 'x'),
    object(9, 'VIEW', 5, 'v'),
  ]);
  state.load('grant', [grant]);
  return state;
}

test('a name that was found under one kind is not found under another', () => {
  const state = shop();
  const idsOf = (name) => ['TABLE', 'VOLUME', 'VIEW'].map((kind) => placeNamed(state, { kind, name })?.object.id);
  for (const name of ['c.s.x', 'C.S.X', 'c.s.x']) expect(idsOf(name)).toEqual([6, 7, undefined]);
  for (const name of ['c.s.v', 'c.s.v']) expect(idsOf(name)).toEqual([9, undefined, 9]);
});

test('a name that was found is gone after a rename, and only in the fork that made it', () => {
  const state = shop();
  const found = (within) => [placeNamed(within, TABLE)?.object, lookUpPrincipal(within, ann.name)];
  expect(found(state)).toEqual([table, ann]);
  const renamed = state.fork();
  renamed.apply([
    { type: 'securable', before: state.securable(4), after: { ...state.securable(4), name: 'd' } },
    { type: 'principal', before: ann, after: { ...ann, name: 'anne@example.com' } },
  ]);
  expect(found(renamed)).toEqual([undefined, undefined]);
  expect(found(state)).toEqual([table, ann]);
});

test('a place that one state keeps is judged by the grants of the state that is asked', () => {
  const state = shop();
  const place = placeNamed(state, TABLE);
  const canIn = (asked) => new Subject(contextOf(asked, 0), ann).canAt('SELECT', place);
  const revoked = state.fork();
  revoked.apply([{ type: 'grant', before: grant, after: null }]);
  expect([revoked, state, revoked, state].map(canIn)).toEqual([false, true, false, true]);
});
