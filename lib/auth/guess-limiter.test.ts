import { expect, it, vi } from 'vitest';
import { GUESSES_PER_ACCOUNT, GUESSES_PER_ADDRESS, GuessLimiter } from './guess-limiter';
import { newInstallation } from './testing';

const wrong = () => Promise.resolve(null);
const right = () => Promise.resolve('in');

it('lets only so many guesses at an account run, at once, from many addresses and on two servers, until time passes', async () => {
  const { auth, reopen, secret, clock, store } = await newInstallation();
  const servers = [auth.limiter, new GuessLimiter(await reopen(), secret)];
  const guess = vi.fn(wrong);
  const tries = await Promise.allSettled(
    Array.from({ length: 30 }, (_, n) => servers[n % 2].attempt(`address ${n}`, 'ann', guess)),
  );
  expect(guess).toHaveBeenCalledTimes(GUESSES_PER_ACCOUNT);
  expect(tries.filter(({ reason }) => reason?.code === 'RATE_LIMITED')).toHaveLength(30 - GUESSES_PER_ACCOUNT);
  for (const limiter of servers) {
    await expect(limiter.attempt('new', 'ann', right)).rejects.toThrow(
      'for this account: the limit is 10 in 15 minutes. Try again in 15 min.',
    );
  }
  expect(await servers[0].attempt('new', 'bob', right)).toBe('in');
  clock.now += 15 * 60_000;
  expect(await servers[1].attempt('new', 'ann', right)).toBe('in');
  expect(await store.db.guessCount.findMany()).toMatchObject([{ count: 0, key: expect.not.stringContaining('new') }]);
});

it('limits an address across accounts, and its right passwords neither count nor clear the count', async () => {
  const { limiter } = (await newInstallation()).auth;
  for (let n = 0; n < GUESSES_PER_ADDRESS; n++) {
    if (n % 7 === 0) expect(await limiter.attempt('2001:db8::ffff', 'own', right)).toBe('in');
    await limiter.attempt(`2001:db8::${n}`, `account ${n}`, wrong);
  }
  await expect(limiter.attempt('2001:db8::abcd', 'another', wrong)).rejects.toThrow('from this address');
  expect(await limiter.attempt('2001:db8:0:1::1', 'another', right)).toBe('in');
});
