import { invite } from '@/lib/auth/invitations';
import { hasPassword } from '@/lib/auth/passwords';
import { isSetUp, issueSetUpLink } from '@/lib/auth/set-up';
import { maySignIn } from '@/lib/evaluator/credentials';
import { lookUpPrincipal } from '@/lib/evaluator/names';
import { operatorOf } from './operator';
import type { Runtime } from './runtime';

/** The way in to print at start, for as long as the first admin has no password. */
export async function firstLink({ store, url }: Runtime, adminEmail: string | undefined): Promise<string | null> {
  if (!(await isSetUp(store))) {
    return `Open this one-time link to make the first admin:\n\n  ${url}${(await issueSetUpLink(store)).path}\n`;
  }
  const operator = await operatorOf(store);
  const admin = await store.read((state) =>
    adminEmail ? lookUpPrincipal(state, adminEmail) : state.principals.get(operator.principalId),
  );
  if (!maySignIn(admin) || (await hasPassword(store.db, admin.id))) return null;
  const { path } = await invite(operator, admin.name);
  return `${admin.name} can choose a password at this one-time link:\n\n  ${url}${path}\n`;
}
