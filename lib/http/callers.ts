import { holderOf } from '@/lib/auth/tokens';
import { fail } from '@/lib/evaluator/errors';
import { read, type Caller } from '@/lib/gate/gate';
import { runtime } from '@/lib/server/runtime';

export async function sessionCaller(headers: Headers): Promise<Caller> {
  const { store, sessions } = runtime();
  const principalId = (await sessions.principalIdOf(headers)) ?? fail('UNAUTHENTICATED', 'Sign in first.');
  return admitted({ store, principalId, door: 'console' });
}

export async function tokenCaller(headers: Headers): Promise<Caller> {
  const { store } = runtime();
  const [, token] = /^Bearer +(\S+)$/i.exec(headers.get('authorization') ?? '') ?? [];
  if (!token) fail('UNAUTHENTICATED', "Send an API token as 'Authorization: Bearer TOKEN'.");
  const principalId =
    (await holderOf(store, token)) ?? fail('UNAUTHENTICATED', 'The token is unknown, expired or revoked.');
  return admitted({ store, principalId, door: 'api' });
}

/** Through the gate at once, so that a deactivated principal is turned away before any input is read. */
function admitted(caller: Caller): Promise<Caller> {
  return read(caller, () => caller);
}
