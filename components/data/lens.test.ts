import { expect, test } from 'vitest';
import { instantOf, readOnlyReason } from './lens';
import { consoleQuery, queryUrl } from './queries';

const LENS = { workspace: 'w', as: 'ana@example.com', at: '2030-01-31' };
const paramsOf = (url) => Object.fromEntries(new URL(url, 'http://localhost').searchParams);

test('every query is asked as the person in view, and the timed ones at the time in view', () => {
  const where = { workspace: 'w', as: 'ana@example.com' };
  expect(paramsOf(queryUrl('holdings', {}, LENS))).toEqual({ ...where, input: '{"at":"2030-01-31"}' });
  expect(paramsOf(queryUrl('entry', { revision: 3 }, LENS))).toEqual({ ...where, input: '{"revision":3}' });
});

test('no two views share a cached answer', () => {
  const lenses = [{}, { workspace: 'x' }, { as: 'x' }, { at: 'x' }, { revision: 'x' }];
  expect(new Set(lenses.map((lens) => JSON.stringify(consoleQuery('holdings', {}, lens).queryKey))).size).toBe(5);
});

test('only the present, seen as oneself, can be changed', () => {
  expect(readOnlyReason({ workspace: 'w' })).toBeNull();
  for (const lens of [{ as: 'x' }, { at: 'x' }, { revision: '0' }])
    expect(readOnlyReason(lens)).toMatch(/^Nothing can/);
});

test.each([
  ['2030-01-31', Date.UTC(2030, 0, 31)],
  ['1896048000000', Date.UTC(2030, 0, 31)],
  ['soon', null],
  ['9'.repeat(30), null],
  [undefined, null],
])('the instant of %s', (at, instant) => expect(instantOf(at)).toBe(instant));
