import { z } from 'zod';
import { hasEverSignedIn } from '@/lib/auth/passwords';
import { refusalToAdminister, type Refusal } from '@/lib/evaluator/authority';
import { authorizeSignInLink, authorizeToken, mayInvite, mayManageTokens } from '@/lib/evaluator/credentials';
import { isGrantlineError } from '@/lib/evaluator/errors';
import { refusalToEdit } from '@/lib/evaluator/mirror';
import { requirePrincipal } from '@/lib/evaluator/names';
import type { Reader } from '@/lib/gate/gate';
import { summaryOf, type PrincipalSummary } from './summary';

export const principalInput = z.strictObject({ name: z.string().min(1).max(1024) });

export interface PrincipalPage extends PrincipalSummary {
  isCaller: boolean;
  /** Null unless it is a user and the caller can invite people. */
  hasSignedIn: boolean | null;
  seesMemberships: boolean;
  seesTokens: boolean;
  refusals: Record<'administer' | 'edit' | 'setMembers' | 'invite' | 'createToken', Refusal>;
}

function refusalOf(authorize: () => void): Refusal {
  try {
    authorize();
    return null;
  } catch (error) {
    if (isGrantlineError(error)) return error.message;
    throw error;
  }
}

export async function describePrincipal(
  { viewer, state, store }: Reader,
  { name }: z.infer<typeof principalInput>,
): Promise<PrincipalPage> {
  const principal = requirePrincipal(state, name);
  const caller = viewer.principal;
  const hasSignedIn =
    principal.kind === 'USER' && mayInvite(caller) ? await hasEverSignedIn(store.db, principal.id) : null;
  return {
    ...summaryOf(viewer, principal),
    isCaller: principal.id === caller.id,
    hasSignedIn,
    seesMemberships: viewer.seesMembershipsOf(principal),
    seesTokens: principal.kind !== 'GROUP' && mayManageTokens(caller, principal.id),
    refusals: {
      administer: refusalToAdminister(viewer),
      edit: refusalToEdit(state, 'principal') ?? refusalToAdminister(viewer),
      setMembers: refusalToEdit(state, 'membership') ?? refusalToAdminister(viewer),
      invite: refusalOf(() => authorizeSignInLink(viewer.context, caller, principal, hasSignedIn === true)),
      createToken: refusalOf(() => authorizeToken(viewer.context, caller, principal)),
    },
  };
}
