import { expect, it, onTestFinished, vi } from 'vitest';
import { GUESSES_PER_ACCOUNT, GUESSES_PER_ADDRESS, GuessLimiter } from './guess-limiter';

const wrong = () => Promise.resolve(null);
const right = () => Promise.resolve('in');

it('lets only so many guesses at an account run, even at once and from many addresses, until time passes', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const limiter = new GuessLimiter();
  const guess = vi.fn(wrong);
  await Promise.allSettled(Array.from({ length: 30 }, (_, n) => limiter.attempt(`address ${n}`, 'ann', guess)));
  expect(guess).toHaveBeenCalledTimes(GUESSES_PER_ACCOUNT);
  await expect(limiter.attempt('new', 'ann', right)).rejects.toThrow('for this account. Try again in 15 min.');
  expect(await limiter.attempt('new', 'bob', right)).toBe('in');
  vi.advanceTimersByTime(15 * 60_000);
  expect(await limiter.attempt('new', 'ann', right)).toBe('in');
});

it('limits an address across accounts, and its right passwords neither count nor clear the count', async () => {
  const limiter = new GuessLimiter();
  for (let n = 0; n < GUESSES_PER_ADDRESS; n++) {
    expect(await limiter.attempt('here', 'own', right)).toBe('in');
    await limiter.attempt('here', `account ${n}`, wrong);
  }
  await expect(limiter.attempt('here', 'another', wrong)).rejects.toThrow('from this address');
  expect(await limiter.attempt('there', 'another', right)).toBe('in');
});
