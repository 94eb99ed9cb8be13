import type { z } from 'zod';
import { bootstrap } from '@/lib/commands/bootstrap';
import type { Author } from '@/lib/commands/metastore';
import type { Store } from '@/lib/store/store';
import { recordVisit, requirePasswords, type Visit } from './auth';
import type { setUpInput } from './inputs';
import { failSpent, findLink, newLink, spendLink, type IssuedLink } from './links';
import type { Cookie } from './sessions';
import { signInAfterLink } from './sign-in';

const SETUP: Author = { principalId: null, door: 'setup' };

export function isSetUp(store: Store): Promise<boolean> {
  return store.read((state) => state.revision > 0);
}

/** Makes the first admin, without a password, unless the metastore has been set up. */
export async function setUpIfNew(store: Store, adminEmail: string): Promise<void> {
  await store.write(SETUP, (draft) => (draft.before.revision === 0 ? bootstrap(draft, adminEmail) : null));
}

export async function issueSetUpLink(store: Store): Promise<IssuedLink> {
  const { save, ...link } = newLink('setup', store.now());
  await store.transaction(save);
  return link;
}

export async function isSetUpLink(store: Store, token: string): Promise<boolean> {
  return !(await isSetUp(store)) && (await findLink(store, token, ['setup'])) !== null;
}

/** Makes the metastore, its first admin and their password at once, and signs them in. */
export async function setUp(visit: Visit, { token, email, password }: z.infer<typeof setUpInput>): Promise<Cookie[]> {
  requirePasswords(visit.auth);
  const { store, sessions } = visit.auth;
  const link = (await findLink(store, token, ['setup'])) ?? failSpent();
  const savePassword = await sessions.preparePassword(password);
  const { result: admin } = await store.write(
    SETUP,
    (draft) => (draft.before.revision === 0 ? bootstrap(draft, email) : failSpent()),
    {
      async alongside(tx, { result: user }) {
        await spendLink(tx, link);
        await savePassword(tx, user.id);
        await recordVisit(visit, 'password set', user, tx);
      },
    },
  );
  return signInAfterLink(visit, admin, password);
}
