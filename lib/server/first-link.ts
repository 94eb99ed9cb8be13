import { invite } from '@/lib/auth/invitations';
import { hasEverSignedIn } from '@/lib/auth/passwords';
import { isSetUp, issueSetUpLink } from '@/lib/auth/set-up';
import { maySignIn } from '@/lib/evaluator/credentials';
import { fail } from '@/lib/evaluator/errors';
import { lookUpPrincipal } from '@/lib/evaluator/names';
import { operatorOf } from './operator';
import type { Runtime } from './runtime';

/** The way in to print at start, for as long as the first admin has never signed in. */
export async function firstLink(
  { store, url, passwordsOff }: Runtime,
  adminEmail: string | undefined,
): Promise<string | null> {
  if (!(await isSetUp(store))) {
    if (passwordsOff)
      fail('INVALID', "With passwords off, set GRANTLINE_ADMIN to the first admin's e-mail at the identity provider.");
    return `Open this one-time link to make the first admin:\n\n  ${url}${(await issueSetUpLink(store)).path}\n`;
  }
  const operator = await operatorOf(store);
  const admin = await store.read((state) =>
    adminEmail ? lookUpPrincipal(state, adminEmail) : state.principals.get(operator.principalId),
  );
  if (!maySignIn(admin) || (await hasEverSignedIn(store.db, admin.id))) return null;
  if (passwordsOff) return `${admin.name} can sign in there through the identity provider.`;
  const { path } = await invite(operator, admin.name);
  return `${admin.name} can choose a password at this one-time link:\n\n  ${url}${path}\n`;
}
