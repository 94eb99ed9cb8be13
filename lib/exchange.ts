import { AsyncLocalStorage } from 'node:async_hooks';

/** The HTTP request that the running code serves, as the log knows it. */
export interface Exchange {
  requestId: string;
  /** Once a credential has been verified. */
  principalId?: number;
  /** A page could not be rendered for want of the database. */
  outage?: true;
}

/** Next loads its own copies of this module, and only `globalThis` is shared with them. */
const shared = globalThis as { grantlineExchanges?: AsyncLocalStorage<Exchange> };

export const exchanges = (shared.grantlineExchanges ??= new AsyncLocalStorage());
