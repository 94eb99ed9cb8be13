import type { Issuer } from '@/lib/evaluator/credentials';
import type { State } from '@/lib/evaluator/state/state';
import type { Caller } from '@/lib/gate/gate';
import type { Db } from '@/lib/store/db';
import { recordEvent, type SecurityEvent } from '@/lib/store/security-events';

export function issuerOf(state: State, { door, principalId }: Caller): Issuer {
  return door === 'cli' ? 'operator' : state.principal(principalId);
}

export function recordIssue(
  tx: Db,
  { store, door }: Caller,
  issuer: Issuer,
  kind: SecurityEvent['kind'],
  detail: string,
): Promise<void> {
  return recordEvent(tx, {
    kind,
    at: store.now(),
    door,
    principal: issuer === 'operator' ? undefined : issuer,
    detail,
  });
}
