import type { Principal } from '@/lib/evaluator/facts';
import type { Db } from '@/lib/store/db';
import { recordEvent, type SecurityEvent } from '@/lib/store/security-events';
import type { Store } from '@/lib/store/store';
import type { GuessLimiter } from './guess-limiter';
import type { Sessions } from './sessions';

/** What signing in works with. */
export interface Auth {
  store: Store;
  sessions: Sessions;
  limiter: GuessLimiter;
}

/** A browser's request, signed in or not. */
export interface Visit {
  auth: Auth;
  headers: Headers;
  address: string;
}

export function recordVisit(
  { auth: { store }, address }: Visit,
  kind: SecurityEvent['kind'],
  principal: Principal | undefined,
  tx?: Db,
): Promise<void> {
  const event: SecurityEvent = { kind, principal, address, at: store.now(), door: 'console' };
  return tx ? recordEvent(tx, event) : store.transaction((own) => recordEvent(own, event));
}
