import { RateLimiterMemory, type RateLimiterRes } from 'rate-limiter-flexible';
import { fail } from '@/lib/evaluator/errors';

const WINDOW_SECONDS = 15 * 60;
export const GUESSES_PER_ACCOUNT = 10;
export const GUESSES_PER_ADDRESS = 50;
export const RECORDED_REFUSALS_PER_ADDRESS = 50;

/** Limits wrong passwords. better-auth's own limiter guards only its HTTP endpoints, which we do not use. */
export class GuessLimiter {
  private readonly byAddress = new RateLimiterMemory({ points: GUESSES_PER_ADDRESS, duration: WINDOW_SECONDS });
  private readonly byAccount = new RateLimiterMemory({ points: GUESSES_PER_ACCOUNT, duration: WINDOW_SECONDS });
  private readonly refusals = new RateLimiterMemory({
    points: RECORDED_REFUSALS_PER_ADDRESS,
    duration: WINDOW_SECONDS,
  });

  /** `guess` gives null when it was wrong. It is counted before it runs, so that many at once gain nothing. */
  async attempt<Result>(address: string, account: string, guess: () => Promise<Result | null>): Promise<Result | null> {
    await this.byAddress.consume(address).catch(refuse('from this address'));
    await this.byAccount.consume(account).catch(refuse('for this account'));
    const result = await guess();
    if (result !== null) await Promise.all([this.byAddress.reward(address), this.forgive(account)]);
    return result;
  }

  /** Counts a single sign-on that failed before it named anyone. It keeps nobody from signing in. */
  mayRecordRefusal(address: string): Promise<boolean> {
    return this.refusals.consume(address).then(
      () => true,
      () => false,
    );
  }

  async forgive(account: string): Promise<void> {
    await this.byAccount.delete(account);
  }
}

function refuse(scope: string): (refusal: RateLimiterRes) => never {
  return ({ msBeforeNext }) =>
    fail('RATE_LIMITED', `Too many wrong passwords ${scope}. Try again in ${Math.ceil(msBeforeNext / 60_000)} min.`);
}
