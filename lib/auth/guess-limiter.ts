import { createHmac } from 'node:crypto';
import { RateLimiterMemory } from 'rate-limiter-flexible';
import { fail } from '@/lib/evaluator/errors';
import type { Store } from '@/lib/store/store';
import { networkOf } from './network';

const WINDOW_MINUTES = 15;
export const GUESSES_PER_ACCOUNT = 10;
export const GUESSES_PER_ADDRESS = 50;
export const RECORDED_REFUSALS_PER_ADDRESS = 50;

interface Allowance {
  key: string;
  limit: number;
  scope: string;
}

/**
 * Limits wrong passwords, in the database, so that neither more instances nor a restart give more guesses.
 * better-auth's own limiter guards only its HTTP endpoints, which we do not use.
 */
export class GuessLimiter {
  private readonly refusals = new RateLimiterMemory({
    points: RECORDED_REFUSALS_PER_ADDRESS,
    duration: WINDOW_MINUTES * 60,
  });

  constructor(
    private readonly store: Store,
    private readonly secret: string,
  ) {}

  /** `guess` gives null when it was wrong. It is counted before it runs, so that many at once gain nothing. */
  async attempt<Result>(address: string, account: string, guess: () => Promise<Result | null>): Promise<Result | null> {
    const byAddress = this.allowance('from this address', networkOf(address), GUESSES_PER_ADDRESS);
    await this.spend([byAddress, this.byAccount(account)]);
    const result = await guess();
    if (result === null) return null;
    await this.store.transaction((tx) =>
      tx.guessCount.updateMany({ where: { key: byAddress.key }, data: { count: { decrement: 1 } } }),
    );
    await this.forgive(account);
    return result;
  }

  /** Counts a single sign-on that failed before it named anyone. It keeps nobody from signing in. */
  mayRecordRefusal(address: string): Promise<boolean> {
    return this.refusals.consume(networkOf(address)).then(
      () => true,
      () => false,
    );
  }

  async forgive(account: string): Promise<void> {
    await this.store.transaction((tx) => tx.guessCount.deleteMany({ where: { key: this.byAccount(account).key } }));
  }

  private byAccount(account: string): Allowance {
    return this.allowance('for this account', account, GUESSES_PER_ACCOUNT);
  }

  /** The name is not stored, since people type their password there by mistake. */
  private allowance(scope: string, name: string, limit: number): Allowance {
    return { key: createHmac('sha256', this.secret).update(`${scope}:${name}`).digest('hex'), limit, scope };
  }

  private async spend(allowances: Allowance[]): Promise<void> {
    const now = this.store.now();
    // A read first, so that a flood of refused guesses writes nothing.
    for (const allowance of allowances) {
      const used = await this.store.db.guessCount.findFirst({ where: { key: allowance.key, endsAt: { gt: now } } });
      if (used && used.count >= allowance.limit) refuse(allowance, Number(used.endsAt) - now);
    }
    await this.store.transaction((tx) => tx.guessCount.deleteMany({ where: { endsAt: { lte: now } } }));
    await this.store.transaction(async (tx) => {
      for (const allowance of allowances) {
        const { key, limit } = allowance;
        const { count, endsAt } = await tx.guessCount.upsert({
          where: { key },
          create: { key, count: 1, endsAt: now + WINDOW_MINUTES * 60_000 },
          update: { count: { increment: 1 } },
        });
        if (count > limit) refuse(allowance, Number(endsAt) - now);
      }
    });
  }
}

function refuse({ limit, scope }: Allowance, waitMs: number): never {
  return fail(
    'RATE_LIMITED',
    `Too many wrong passwords ${scope}: the limit is ${limit} in ${WINDOW_MINUTES} minutes. ` +
      `Try again in ${Math.ceil(waitMs / 60_000)} min.`,
  );
}
