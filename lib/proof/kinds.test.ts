// The tables that a new securable kind must be entered in, where the compiler cannot insist on it.
import { expect, test } from 'vitest';
import { collectionOf } from '@/lib/connector/client/collections';
import { KINDS, kindsNamedBy } from '@/lib/evaluator/kinds';
import { COLLECTIONS } from '@/lib/rest/objects';
import { FORMS } from '@/lib/sql/grammar/create';
import { LISTINGS } from '@/lib/sql/statements';

const CREATABLE = KINDS.filter((kind) => kind !== 'METASTORE');

test.each([
  // A metric view is written as a view WITH METRICS.
  ['lib/sql/grammar/create.ts', [...Object.values(FORMS).map(([kind]) => kind), 'METRIC VIEW']],
  ['lib/sql/statements.ts', Object.values(LISTINGS).flatMap(kindsNamedBy)],
  ['lib/rest/objects/index.ts', COLLECTIONS.flatMap(({ kinds }) => kinds)],
  ['lib/connector/client/collections.ts', CREATABLE.filter((kind) => collectionOf('databricks', kind))],
])('every kind is in %s', (_, listed) => {
  expect(CREATABLE.filter((kind) => !listed.includes(kind))).toEqual([]);
});
