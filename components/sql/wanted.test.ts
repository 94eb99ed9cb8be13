import { expect, test } from 'vitest';
import { typedName, wantedAfter } from './wanted';

test.each([
  ['', { what: 'keywords' }],
  ['SHOW CATALOGS; grant ', { what: 'privileges' }],
  ['REVOKE USE CATALOG, ', { what: 'privileges' }],
  ['GRANT USE CATALOG ', { what: 'keywords' }],
  ['GRANT SELECT ON ', { what: 'objects', kinds: ['CATALOG'], orKinds: true }],
  ['GRANT SELECT ON TABLE ', { what: 'objects', kinds: ['CATALOG'] }],
  ['GRANT READ FILES ON external  location ', { what: 'objects', kinds: ['EXTERNAL LOCATION'] }],
  ['GRANT SELECT ON `my-team`.', { what: 'objects', parent: { kind: 'CATALOG', name: 'my-team' } }],
  ['DROP VOLUME a.b.', { what: 'objects', parent: { kind: 'SCHEMA', name: 'a.b' }, kinds: ['VOLUME'] }],
  ['GRANT SELECT ON a.b.c -- ; why\n TO ', { what: 'principals' }],
  ['GRANT SELECT ON SHARE s TO RECIPIENT ', { what: 'objects', kinds: ['RECIPIENT'] }],
  ['ALTER TABLE t OWNER TO ', { what: 'principals' }],
  ['ALTER TABLE t RENAME TO ', { what: 'keywords' }],
  ['SELECT * FROM system.information_schema.', { what: 'informationViews' }],
])('after %j', (before, wanted) => expect(wantedAfter(before)).toEqual(wanted));

test('the name being typed includes its open backtick', () => {
  expect(typedName('ON `a-b`.or')).toBe('or');
  expect(typedName('ON `a-b` TO `ana@ex')).toBe('`ana@ex');
});
