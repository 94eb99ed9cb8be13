import { expect, test } from 'vitest';
import { restAfter } from '../testing';

test('a property named __proto__ is kept like any other', async () => {
  const { call } = await restAfter('CREATE CATALOG shop');
  const properties = '{"__proto__":"kept","constructor":"too"}';
  await call('PATCH', 'catalogs/shop', { properties: JSON.parse(properties) });
  expect(JSON.stringify((await call('GET', 'catalogs/shop')).body.properties)).toBe(properties);
  expect((await call('PATCH', 'catalogs/shop', { properties: ['a'] })).body.message).toContain('expected an object');
});
