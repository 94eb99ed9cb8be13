import { expect, test } from 'vitest';
import { objectAt, objectHref, withParams } from './hrefs';

test('an object has a readable address', () => {
  expect(objectHref({ kind: 'TABLE', name: 'retail.gold.daily_sales' }, { tab: 'permissions' })).toBe(
    '/catalog/table/retail.gold.daily_sales?tab=permissions',
  );
  expect(objectHref({ kind: 'METASTORE', name: '' })).toBe('/catalog/metastore');
});

test.each([
  { kind: 'METASTORE', name: '' },
  { kind: 'MATERIALIZED VIEW', name: 'a.b.100%25#why?&=+' },
  { kind: 'TABLE', name: 'données.売上.back\\slash' },
  { kind: 'NEW-FANGLED THING', name: 'x' },
])('$kind $name survives the trip through a URL', (object) => {
  const href = withParams(objectHref(object, { tab: 'history' }), { workspace: 'r&d' });
  const url = new URL(href, 'http://localhost');
  expect(objectAt(url.pathname)).toEqual(object);
  expect(Object.fromEntries(url.searchParams)).toEqual({ tab: 'history', workspace: 'r&d' });
});

test('a link that names its own workspace keeps it', () => {
  expect(withParams('/sql?workspace=dev', { workspace: 'prod' })).toBe('/sql?workspace=dev');
});
