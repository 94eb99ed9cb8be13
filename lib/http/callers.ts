import { holderOf } from '@/lib/auth/tokens';
import { fail } from '@/lib/evaluator/errors';
import { read, type Caller } from '@/lib/gate/gate';
import { exchanges } from '@/lib/server/exchange';
import { runtime } from '@/lib/server/runtime';
import { bearerToken } from './bearer';

export async function sessionCaller(headers: Headers): Promise<Caller> {
  const { store, sessions } = runtime();
  const principalId = (await sessions.principalIdOf(headers)) ?? fail('UNAUTHENTICATED', 'Sign in first.');
  return admitted({ store, principalId, door: 'console' });
}

export async function tokenCaller(headers: Headers): Promise<Caller> {
  const { store } = runtime();
  const token = bearerToken(headers.get('authorization'));
  if (!token) fail('UNAUTHENTICATED', "Send an API token as 'Authorization: Bearer TOKEN'.");
  const principalId =
    (await holderOf(store, token)) ?? fail('UNAUTHENTICATED', 'The token is unknown, expired or revoked.');
  return admitted({ store, principalId, door: 'api' });
}

/** Through the gate at once, so that a deactivated principal is turned away before any input is read. */
async function admitted(caller: Caller): Promise<Caller> {
  const exchange = exchanges.getStore();
  if (exchange) exchange.principalId = caller.principalId;
  await runtime().rates.countCall(caller.principalId);
  return read(caller, () => caller);
}
