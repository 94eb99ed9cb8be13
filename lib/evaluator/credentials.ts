import { fail } from './errors';
import type { Principal } from './facts';

/** Who hands out a credential. The operator works on the database itself, and so is held to no role. */
export type Issuer = Principal | 'operator';

/** A token acts as its holder, so an admin who could make one for a person could act in that person's name. */
export function authorizeToken(issuer: Issuer, holder: Principal): void {
  const allowed =
    issuer === 'operator' || issuer.id === holder.id || (issuer.accountAdmin && holder.kind === 'SERVICE PRINCIPAL');
  if (!allowed) {
    fail('PERMISSION_DENIED', 'You can make a token for yourself, and an account admin for a service principal.');
  }
  if (holder.kind === 'GROUP') fail('INVALID', `'${holder.name}' is a group, and a group cannot hold a token.`);
  requireActive(holder);
}

/** Listing and revoking. `holderId` is undefined for everyone's tokens. */
export function mayManageTokens(actor: Principal, holderId: number | undefined): boolean {
  return actor.accountAdmin || actor.id === holderId;
}

export function authorizeTokenListing(actor: Principal, holderId: number | undefined): void {
  if (!mayManageTokens(actor, holderId))
    fail('PERMISSION_DENIED', 'Only an account admin can list the tokens of others.');
}

export function mayInvite(issuer: Issuer): boolean {
  return issuer === 'operator' || (issuer.active && issuer.accountAdmin);
}

/** Only the operator may replace a password: an admin who could would be able to take over any account. */
export function authorizeSignInLink(issuer: Issuer, invitee: Principal, hasSignedIn: boolean): void {
  if (!mayInvite(issuer)) fail('PERMISSION_DENIED', 'Only an account admin can invite someone.');
  if (hasSignedIn && issuer !== 'operator') {
    fail(
      'PERMISSION_DENIED',
      `${invitee.name} has already signed in. To reset a lost password, whoever runs Grantline uses 'grantline invite'.`,
    );
  }
  if (invitee.kind !== 'USER') fail('INVALID', `'${invitee.name}' is not a user, and only users sign in.`);
  requireActive(invitee);
}

export function maySignIn(principal: Principal | undefined): principal is Principal {
  return principal?.kind === 'USER' && principal.active;
}

function requireActive(principal: Principal): void {
  if (!principal.active) fail('INVALID', `${principal.name} is deactivated.`);
}
