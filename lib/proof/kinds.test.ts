// The tables that a new securable kind must be entered in, where the compiler cannot insist on it.
import { expect, test } from 'vitest';
import { collectionOf } from '@/lib/connector/client/collections';
import { KINDS } from '@/lib/evaluator/kinds';
import { COLLECTIONS } from '@/lib/rest/objects';

const CREATABLE = KINDS.filter((kind) => kind !== 'METASTORE');

test.each([
  ['lib/rest/objects/index.ts', COLLECTIONS.flatMap(({ kinds }) => kinds)],
  ['lib/connector/client/collections.ts', CREATABLE.filter((kind) => collectionOf('databricks', kind))],
])('every kind is in %s', (_, listed) => {
  expect(CREATABLE.filter((kind) => !listed.includes(kind))).toEqual([]);
});
