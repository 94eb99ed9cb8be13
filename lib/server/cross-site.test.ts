import { expect, it } from 'vitest';
import { isCrossOrigin } from './cross-site';

const SITE = 'https://grantline.example.com';

it.each([
  [{}, false],
  [{ 'sec-fetch-site': 'same-origin' }, false],
  [{ origin: SITE, host: '10.0.0.1:3000' }, false],
  [{ origin: 'http://localhost:3000', host: 'localhost:3000' }, false],
  [{ 'sec-fetch-site': 'cross-site', origin: SITE }, true],
  [{ 'sec-fetch-site': 'same-site' }, true],
  [{ origin: 'null' }, true],
  [{ origin: 'https://wiki.example.com' }, true],
  [{ origin: 'https://grantline.example.com.example.org' }, true],
  [{ origin: 'http://grantline.example.com' }, true],
  [{ origin: 'http://localhost:3001', host: 'localhost:3000' }, true],
])('%j is from another origin: %s', (headers, expected) => {
  expect(isCrossOrigin({ host: 'grantline.example.com', ...headers }, SITE)).toBe(expected);
});
