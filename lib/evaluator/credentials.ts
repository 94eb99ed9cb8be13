import type { Context } from './context';
import { fail } from './errors';
import type { Principal } from './facts';
import { Subject } from './subject';

/** Who hands out a credential. The operator works on the database itself, and so is held to no role. */
export type Issuer = Principal | 'operator';

/**
 * A mirror's account admins are its own and get nothing upstream, so they must not get there by acting as someone else.
 * The metastore admin gains nothing that way.
 */
function mayActAsOthers(context: Context, issuer: Issuer): boolean {
  return issuer === 'operator' || !context.state.upstream || new Subject(context, issuer).isMetastoreAdmin;
}

function requireMayActAsOthers(context: Context, issuer: Issuer, { name }: Principal, command: string): void {
  if (mayActAsOthers(context, issuer)) return;
  fail(
    'PERMISSION_DENIED',
    `This would let you act as ${name} in the connected metastore, so you must also be its metastore admin. Otherwise whoever runs Grantline uses '${command}'.`,
  );
}

/** A token acts as its holder, so an admin who could make one for a person could act in that person's name. */
export function authorizeToken(context: Context, issuer: Issuer, holder: Principal): void {
  const allowed =
    issuer === 'operator' || issuer.id === holder.id || (issuer.accountAdmin && holder.kind === 'SERVICE PRINCIPAL');
  if (!allowed) {
    fail('PERMISSION_DENIED', 'You can make a token for yourself, and an account admin for a service principal.');
  }
  if (issuer !== 'operator' && issuer.id !== holder.id)
    requireMayActAsOthers(context, issuer, holder, 'grantline token');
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

/** A link dies with its maker's roles, so that a leaving admin cannot keep a way in. */
export function standsBehindLink(context: Context, issuer: Issuer): boolean {
  return mayInvite(issuer) && mayActAsOthers(context, issuer);
}

/** Only the operator may replace a password: an admin who could would be able to take over any account. */
export function authorizeSignInLink(context: Context, issuer: Issuer, invitee: Principal, hasSignedIn: boolean): void {
  if (!mayInvite(issuer)) fail('PERMISSION_DENIED', 'Only an account admin can invite someone.');
  if (hasSignedIn && issuer !== 'operator') {
    fail(
      'PERMISSION_DENIED',
      `${invitee.name} has already signed in. To reset a lost password, whoever runs Grantline uses 'grantline invite'.`,
    );
  }
  requireMayActAsOthers(context, issuer, invitee, 'grantline invite');
  if (invitee.kind !== 'USER') fail('INVALID', `'${invitee.name}' is not a user, and only users sign in.`);
  requireActive(invitee);
}

export function maySignIn(principal: Principal | undefined): principal is Principal {
  return principal?.kind === 'USER' && principal.active;
}

function requireActive(principal: Principal): void {
  if (!principal.active) fail('INVALID', `${principal.name} is deactivated.`);
}
