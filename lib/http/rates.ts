import { RateLimiterMemory } from 'rate-limiter-flexible';
import { networkOf } from '@/lib/auth/network';
import { fail } from '@/lib/evaluator/errors';

export const SIGN_IN_STEPS_PER_SECOND = 50;

/** How often one caller may call this server. They are about its load, so instances do not share the counts. */
export class Rates {
  private readonly calls: RateLimiterMemory;
  private readonly signInSteps = new RateLimiterMemory({ points: SIGN_IN_STEPS_PER_SECOND, duration: 1 });

  constructor(private readonly callsPerSecond: number) {
    this.calls = new RateLimiterMemory({ points: callsPerSecond, duration: 1 });
  }

  /** All of a principal's tokens and sessions count together. */
  async countCall(principalId: number): Promise<void> {
    await this.calls
      .consume(principalId)
      .catch(() => refuse(this.callsPerSecond, 'calls a second for one principal (GRANTLINE_RATE_LIMIT)'));
  }

  async countSignInStep(address: string): Promise<void> {
    await this.signInSteps
      .consume(networkOf(address))
      .catch(() => refuse(SIGN_IN_STEPS_PER_SECOND, 'sign-in calls a second from one address'));
  }
}

function refuse(limit: number, what: string): never {
  return fail(
    'RATE_LIMITED',
    `This is over the limit of ${limit.toLocaleString('en')} ${what}. Try again in a second.`,
  );
}
