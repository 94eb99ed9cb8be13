import { expect, it } from 'vitest';
import { returnPath, signInPath } from './return-path';

it.each([
  'https://other.example/x',
  '//other.example',
  '/\\other.example',
  '/\t/other.example',
  '/.//other.example',
  '/a/..//other.example',
  'javascript:alert(1)',
  'blob:http://site.invalid/x',
  'http://',
  undefined,
  [['/a', '/b']],
])('does not return to %j', (wanted) => {
  expect(returnPath(wanted)).toBe('/');
});

it('keeps a path on the site with its query', () => {
  expect(returnPath('/catalog/a%20b?tab=history&_rsc=1')).toBe('/catalog/a%20b?tab=history');
  expect(signInPath('/catalog?tab=history')).toBe('/sign-in?next=%2Fcatalog%3Ftab%3Dhistory');
  expect(signInPath('/')).toBe('/sign-in');
});
