import { holderOf } from '@/lib/auth/tokens';
import { fail } from '@/lib/evaluator/errors';
import { exchanges } from '@/lib/exchange';
import { read, type Caller } from '@/lib/gate/gate';
import { runtime } from '@/lib/server/runtime';
import { bearerToken } from './bearer';

/** For a page, which has no way to say that it was asked for too often. */
export async function pageCaller(headers: Headers): Promise<Caller> {
  const { store, sessions } = runtime();
  const principalId = (await sessions.principalIdOf(headers)) ?? fail('UNAUTHENTICATED', 'Sign in first.');
  const caller = noted({ store, principalId, door: 'console' });
  // Through the gate at once, so that a deactivated user is turned away before any input is read.
  return read(caller, () => caller);
}

export async function sessionCaller(headers: Headers): Promise<Caller> {
  return counted(await pageCaller(headers));
}

export async function tokenCaller(headers: Headers): Promise<Caller> {
  const { store } = runtime();
  const token = bearerToken(headers.get('authorization'));
  if (!token) fail('UNAUTHENTICATED', "Send an API token as 'Authorization: Bearer TOKEN'.");
  const principalId =
    (await holderOf(store, token)) ??
    fail('UNAUTHENTICATED', 'The token is unknown, expired or revoked, or its holder is deactivated.');
  return counted(noted({ store, principalId, door: 'api' }));
}

function noted(caller: Caller): Caller {
  const exchange = exchanges.getStore();
  if (exchange) exchange.principalId = caller.principalId;
  return caller;
}

async function counted(caller: Caller): Promise<Caller> {
  await runtime().rates.countCall(caller.principalId);
  return caller;
}
