import { expect, it, onTestFinished, vi } from 'vitest';
import { MAX_DEPTH, MAX_LIST_LENGTH, MAX_VALUES, requireFewValues, requireModestShape } from './limits';
import { Rates, SIGN_IN_STEPS_PER_SECOND } from './rates';

const nested = (depth: number) => JSON.parse('['.repeat(depth) + ']'.repeat(depth));

it('takes nesting and lists up to the limit, and names the limit past it', () => {
  requireModestShape(nested(MAX_DEPTH));
  expect(() => requireModestShape(nested(MAX_DEPTH + 1))).toThrow('limit of 64 levels');
  const members = Array.from({ length: MAX_LIST_LENGTH }, () => ({ value: '1', display: 'a', $ref: 'Users/1' }));
  requireModestShape({ members });
  expect(() => requireModestShape({ members: [...members, {}] })).toThrow('limit of 100,000 entries');
});

it('counts a part as often as it is referred to', () => {
  let doubled = [];
  for (let level = 0; level < 40; level++) doubled = [doubled, doubled];
  expect(() => requireModestShape(doubled)).toThrow('limit of 1,000,000 values');
});

it('counts values before parsing, and not the brackets and commas within text', () => {
  expect(() => requireFewValues(Buffer.from('['.repeat(MAX_VALUES + 1)))).toThrow('limit of 1,000,000 values');
  requireFewValues(Buffer.from(JSON.stringify({ path: 'C:\\', sql: '"[{,'.repeat(MAX_VALUES) })));
});

it("limits a principal's calls and an address's sign-in calls each second, and nobody else's", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const rates = new Rates(3);
  for (let n = 0; n < 3; n++) await rates.countCall(1);
  for (let n = 0; n < SIGN_IN_STEPS_PER_SECOND; n++) await rates.countSignInStep('192.0.2.1');
  await expect(rates.countCall(1)).rejects.toThrow('limit of 3 calls a second');
  await expect(rates.countSignInStep('::ffff:192.0.2.1')).rejects.toThrow('limit of 50 sign-in calls');
  await rates.countCall(2);
  await rates.countSignInStep('192.0.2.2');
  vi.advanceTimersByTime(1000);
  await rates.countCall(1);
  await rates.countSignInStep('192.0.2.1');
});
