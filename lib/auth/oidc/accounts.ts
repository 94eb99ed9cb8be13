import { randomUUID } from 'node:crypto';
import { maySignIn } from '@/lib/evaluator/credentials';
import { fail } from '@/lib/evaluator/errors';
import type { Principal } from '@/lib/evaluator/facts';
import { lookUpPrincipal, requirePrincipal } from '@/lib/evaluator/names';
import type { State } from '@/lib/evaluator/state/state';
import { write, type Caller } from '@/lib/gate/gate';
import type { Db } from '@/lib/store/db';
import { recordVisit, type Visit } from '../auth';
import { recordIssue } from '../issuer';
import { PASSWORD_PROVIDER, saveLogin } from '../passwords';
import { isOwnAddress } from './addresses';
import type { Identity } from './provider';
import type { Reason } from './refusals';

export type Admission = { user: Principal; refused?: undefined } | { user?: Principal; refused: Reason };

/** Who an identity is, linking it if this is its first sign-in. As a write, it cannot cross an offboarding. */
export async function admit(visit: Visit, identity: Identity): Promise<Admission> {
  let admission!: Admission;
  await visit.auth.store.write({ principalId: null, door: 'console' }, (draft) => draft.before, {
    async alongside(tx, { result: state }) {
      const user = await linkedUser(tx, state, identity);
      admission = user ? admissionOf(user) : await link(visit, tx, state, identity);
    },
  });
  return admission;
}

/** For the operator, when someone's account at the provider has been replaced. It ends their sessions. */
export async function unlink(operator: Caller, email: string): Promise<Principal> {
  const { result } = await write(operator, (draft) => requirePrincipal(draft.before, email), {
    async alongside(tx, { result: { id, name } }) {
      const userId = String(id);
      const { count } = await tx.authAccount.deleteMany({ where: { userId, providerId: { not: PASSWORD_PROVIDER } } });
      if (count === 0) fail('INVALID', `${name} is not linked to an identity provider.`);
      await tx.authSession.deleteMany({ where: { userId } });
      await recordIssue(tx, operator, 'operator', 'identity unlinked', name);
    },
  });
  return result;
}

async function linkedUser(tx: Db, state: State, { issuer, subject }: Identity): Promise<Principal | undefined> {
  const account = await tx.authAccount.findFirst({ where: { providerId: issuer, accountId: subject } });
  return account ? state.principals.get(Number(account.userId)) : undefined;
}

async function link(visit: Visit, tx: Db, state: State, identity: Identity): Promise<Admission> {
  const { issuer: providerId, subject: accountId, email, emailVerified } = identity;
  if (!email || !emailVerified) return { refused: 'unverified' };
  const user = userWith(state, email);
  if (!user) return { refused: 'unknown' };
  const admission = admissionOf(user);
  if (admission.refused) return admission;
  const userId = String(user.id);
  if ((await tx.authAccount.count({ where: { userId, providerId } })) > 0) return { user, refused: 'taken' };
  if (!(await isOwnAddress(tx, user))) return { user, refused: 'renamed' };

  const now = new Date(visit.auth.store.now());
  await saveLogin(tx, user.id, now);
  // A user who has been dropped leaves a link behind.
  await tx.authAccount.deleteMany({ where: { providerId, accountId } });
  await tx.authAccount.create({
    data: { id: randomUUID(), userId, providerId, accountId, createdAt: now, updatedAt: now },
  });
  await tx.oneTimeLink.deleteMany({ where: { kind: 'invite', principalId: user.id } });
  await recordVisit(visit, 'identity linked', user, tx, `${accountId} at ${providerId}`);
  return admission;
}

function userWith(state: State, email: string): Principal | undefined {
  const found = lookUpPrincipal(state, email);
  // Lower case alone would take the Kelvin sign for a k, and so one mailbox for another.
  return found?.kind === 'USER' && found.name.toUpperCase() === email.toUpperCase() ? found : undefined;
}

function admissionOf(user: Principal): Admission {
  return maySignIn(user) ? { user } : { user, refused: 'deactivated' };
}
