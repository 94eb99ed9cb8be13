import { fail } from '@/lib/evaluator/errors';
import type { Principal } from '@/lib/evaluator/facts';
import type { Db } from '@/lib/store/db';
import { recordEvent, type SecurityEvent } from '@/lib/store/security-events';
import type { Store } from '@/lib/store/store';
import type { GuessLimiter } from './guess-limiter';
import type { IdentityProvider } from './oidc/provider';
import type { Sessions } from './sessions';

/** What signing in works with. */
export interface Auth {
  store: Store;
  sessions: Sessions;
  limiter: GuessLimiter;
  oidc?: IdentityProvider;
  passwordsOff?: boolean;
}

/** A browser's request, signed in or not. */
export interface Visit {
  auth: Auth;
  headers: Headers;
  address: string;
}

export function requirePasswords({ passwordsOff }: Pick<Auth, 'passwordsOff'>): void {
  if (passwordsOff) fail('PERMISSION_DENIED', 'Passwords are switched off here. Everyone uses single sign-on.');
}

export function recordVisit(
  { auth: { store }, address }: Visit,
  kind: SecurityEvent['kind'],
  principal: Principal | undefined,
  tx?: Db,
  detail?: string,
): Promise<void> {
  const event: SecurityEvent = { kind, principal, address, detail, at: store.now(), door: 'console' };
  return tx ? recordEvent(tx, event) : store.transaction((own) => recordEvent(own, event));
}
