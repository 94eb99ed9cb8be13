import { holderOf } from '@/lib/auth/tokens';
import { sqlFor } from '@/lib/connector/push/hand-over';
import { fail } from '@/lib/evaluator/errors';
import { exchanges } from '@/lib/exchange';
import { read, type Caller } from '@/lib/gate/gate';
import { ADDRESS_HEADER, runtime } from '@/lib/server/runtime';
import { bearerToken } from './bearer';

/** For a page, which has no way to say that it was asked for too often. */
export async function pageCaller(headers: Headers): Promise<Caller> {
  const principalId = (await runtime().sessions.principalIdOf(headers)) ?? fail('UNAUTHENTICATED', 'Sign in first.');
  const caller = callerOf(headers, principalId, 'console');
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
  return counted(callerOf(headers, principalId, 'api'));
}

function callerOf(headers: Headers, principalId: number, door: Caller['door']): Caller {
  const exchange = exchanges.getStore();
  if (exchange) exchange.principalId = principalId;
  return { store: runtime().store, principalId, door, address: headers.get(ADDRESS_HEADER) ?? undefined, sqlFor };
}

async function counted(caller: Caller): Promise<Caller> {
  await runtime().rates.countCall(caller.principalId);
  return caller;
}
