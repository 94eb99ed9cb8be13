import type { z } from 'zod';
import { maySignIn } from '@/lib/evaluator/credentials';
import { fail } from '@/lib/evaluator/errors';
import type { Principal } from '@/lib/evaluator/facts';
import { lookUpPrincipal } from '@/lib/evaluator/names';
import { read, type Caller } from '@/lib/gate/gate';
import { recordVisit, requirePasswords, type Visit } from './auth';
import type { changePasswordInput, signInInput } from './inputs';
import type { Cookie } from './sessions';

const NOBODY = 0;

/** A stranger, a deactivated user and a wrong password get the same answer after the same work. */
export async function signIn(visit: Visit, { email, password }: z.infer<typeof signInInput>): Promise<Cookie[]> {
  requirePasswords(visit.auth);
  const { store, limiter } = visit.auth;
  const cookies = await limiter.attempt(visit.address, email, async () =>
    openSession(visit, await store.read((state) => lookUpPrincipal(state, email)), password),
  );
  return cookies ?? failWrong();
}

/** The link has shown who they are, so no one's wrong guesses keep them out. */
export async function signInAfterLink(visit: Visit, user: Principal, password: string): Promise<Cookie[]> {
  await visit.auth.limiter.forgive(user.name);
  return (await openSession(visit, user, password)) ?? failWrong();
}

/** Also for someone who has been deactivated meanwhile. */
export async function signOut(visit: Visit): Promise<Cookie[]> {
  const { store, sessions } = visit.auth;
  const principalId = await sessions.principalIdOf(visit.headers);
  const cookies = await sessions.end(visit.headers);
  if (principalId !== null) {
    await recordVisit(visit, 'signed out', await store.read((state) => state.principals.get(principalId)));
  }
  return cookies;
}

export async function changePassword(
  visit: Visit,
  caller: Caller,
  passwords: z.infer<typeof changePasswordInput>,
): Promise<Cookie[]> {
  requirePasswords(visit.auth);
  const { sessions, limiter } = visit.auth;
  const principal = await read(caller, ({ state }) => state.principal(caller.principalId));
  const cookies = await limiter.attempt(visit.address, principal.name, () =>
    sessions.changePassword(visit.headers, passwords),
  );
  if (!cookies) fail('INVALID', 'The current password is wrong.');
  await recordVisit(visit, 'password set', principal);
  return cookies;
}

async function openSession(visit: Visit, principal: Principal | undefined, password: string): Promise<Cookie[] | null> {
  const cookies = await visit.auth.sessions.open(maySignIn(principal) ? principal.id : NOBODY, password);
  await recordVisit(visit, cookies ? 'signed in' : 'sign-in refused', principal);
  return cookies;
}

function failWrong(): never {
  return fail('UNAUTHENTICATED', 'The e-mail or the password is wrong.');
}
