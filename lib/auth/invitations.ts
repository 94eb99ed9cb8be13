import type { z } from 'zod';
import type { Draft } from '@/lib/commands/draft';
import { runCommand } from '@/lib/commands/run';
import { contextOf, type Context } from '@/lib/evaluator/context';
import { authorizeSignInLink, maySignIn, standsBehindLink } from '@/lib/evaluator/credentials';
import type { Principal } from '@/lib/evaluator/facts';
import { lookUpPrincipal, requirePrincipal } from '@/lib/evaluator/names';
import { write, type Caller } from '@/lib/gate/gate';
import type { OneTimeLinkRow } from '@/lib/store/db';
import type { Store } from '@/lib/store/store';
import { recordVisit, requirePasswords, type Visit } from './auth';
import type { acceptInvitationInput } from './inputs';
import { issuerOf, recordIssue } from './issuer';
import { failSpent, findLink, newLink, spendLink, type IssuedLink } from './links';
import { hasEverSignedIn } from './passwords';
import type { Cookie } from './sessions';
import { signInAfterLink } from './sign-in';

export interface Invitation extends IssuedLink {
  email: string;
}

/** Creates the user if need be. A `reset` link, which is the operator's alone, also replaces a password. */
export async function invite(caller: Caller, email: string, kind: 'invite' | 'reset' = 'invite'): Promise<Invitation> {
  const { save, ...link } = newLink(kind, caller.store.now());
  const { result } = await write(
    caller,
    async (draft) => ({
      context: draft.context,
      issuer: issuerOf(draft.before, caller),
      invitee: await findOrCreateUser(draft, email),
    }),
    {
      async alongside(tx, { result: { context, issuer, invitee } }) {
        authorizeSignInLink(context, issuer, invitee, kind === 'reset' || (await hasEverSignedIn(tx, invitee.id)));
        await save(tx, { principalId: invitee.id, issuerId: issuer === 'operator' ? null : issuer.id });
        await recordIssue(tx, caller, issuer, 'link made', `${kind} for ${invitee.name}`);
      },
    },
  );
  return { ...link, email: result.invitee.name };
}

/** Whom a link is for; null unless it can be used now. */
export async function inviteeOf(store: Store, token: string): Promise<Principal | null> {
  const link = await findLink(store, token, ['invite', 'reset']);
  return link && store.read((state) => inviteeIn(contextOf(state, store.now()), link));
}

/** Sets the password, ends the user's other sessions and signs them in. */
export async function acceptInvitation(
  visit: Visit,
  { token, password }: z.infer<typeof acceptInvitationInput>,
): Promise<Cookie[]> {
  requirePasswords(visit.auth);
  const { store, sessions } = visit.auth;
  const link = (await findLink(store, token, ['invite', 'reset'])) ?? failSpent();
  const savePassword = await sessions.preparePassword(password);
  const author = { principalId: link.principalId, door: 'console' } as const;
  const { result: invitee } = await store.write(author, (draft) => inviteeIn(draft.context, link) ?? failSpent(), {
    async alongside(tx, { result: user }) {
      await spendLink(tx, link);
      if (link.kind !== 'reset' && (await hasEverSignedIn(tx, user.id))) failSpent();
      await savePassword(tx, user.id);
      await recordVisit(visit, 'password set', user, tx);
    },
  });
  return signInAfterLink(visit, invitee, password);
}

async function findOrCreateUser(draft: Draft, name: string): Promise<Principal> {
  if (!lookUpPrincipal(draft.state, name)) await runCommand(draft, { type: 'createPrincipal', kind: 'USER', name });
  return requirePrincipal(draft.state, name);
}

function inviteeIn(context: Context, { principalId, issuerId }: OneTimeLinkRow): Principal | null {
  const { state } = context;
  const invitee = principalId === null ? undefined : state.principals.get(principalId);
  const issuer = issuerId === null ? 'operator' : state.principals.get(issuerId);
  return maySignIn(invitee) && issuer && standsBehindLink(context, issuer) ? invitee : null;
}
