import { expect, test } from 'vitest';
import { principalAt, principalHref } from './principal-href';

test.each(['ana+x@example.com', 'R&D / Tools', '100%25#?', '.', '..'])('%s survives the trip through a URL', (name) => {
  expect(principalAt(new URL(principalHref(name), 'http://localhost').pathname)).toBe(name);
});
