import { expect, it } from 'vitest';
import { clientAddress } from './client-address';

it.each([
  [0, ['claimed'], 'peer'],
  [1, ['claimed, seen'], 'seen'],
  [2, ['claimed', 'seen, inner'], 'seen'],
  [1, undefined, 'peer'],
  [1, ['192.0.2.1:50123'], '192.0.2.1'],
  [1, ['[2001:db8::1]:50123'], '2001:db8::1'],
  [1, ['2001:db8::1'], '2001:db8::1'],
])('behind %i proxies, with X-Forwarded-For %j, is %s', (proxies, forwarded, address) => {
  const request = { headersDistinct: { 'x-forwarded-for': forwarded }, socket: { remoteAddress: 'peer' } };
  expect(clientAddress(request, proxies)).toBe(address);
});
