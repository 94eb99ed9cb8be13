import { isSetUp, setUpIfNew } from '@/lib/auth/set-up';
import { setAwaited } from '@/lib/connector/mirror/awaited';
import { sqlFor } from '@/lib/connector/push/hand-over';
import { fail } from '@/lib/evaluator/errors';
import { requirePrincipal } from '@/lib/evaluator/names';
import type { State } from '@/lib/evaluator/state/state';
import type { Caller } from '@/lib/gate/gate';
import { Store } from '@/lib/store/store';
import type { Settings } from './settings';

/** Opens the store, and sets up a new metastore if the settings name its first admin. */
export async function openStore({ dataDir, databaseUrl, admin, upstream }: Settings): Promise<Store> {
  const store = await Store.open({ dataDir, databaseUrl });
  try {
    if (admin && !(await isSetUp(store))) await setUpIfNew(store, admin);
    if (upstream) await setAwaited(store, true);
    return store;
  } catch (error) {
    await store.close();
    throw error;
  }
}

/** Whoever holds the database, acting as the first admin or as the principal named. */
export async function operatorOf(store: Store, as?: string): Promise<Caller> {
  const principalId = await store.read((state) => {
    if (state.revision === 0) {
      fail(
        'INVALID',
        "This installation is not set up yet. Set GRANTLINE_ADMIN to the first admin's e-mail and try again, or run " +
          "'grantline serve' and open the link that it prints. (GRANTLINE_DATA_DIR and DATABASE_URL choose the installation.)",
      );
    }
    if (as === undefined) return firstAdminId(state);
    const principal = requirePrincipal(state, as);
    return principal.kind === 'GROUP' ? fail('INVALID', `'${as}' is a group, and a group cannot act.`) : principal.id;
  });
  return { store, principalId, door: 'cli', sqlFor };
}

/** Ids count up, so this is the admin from set-up for as long as they are one, and then the next oldest. */
function firstAdminId(state: State): number {
  const admins = state.accountAdmins.values().filter(({ active, kind }) => active && kind !== 'GROUP');
  return admins.sort((a, b) => a.id - b.id)[0]?.id ?? fail('INVALID', 'There is no active account admin to act as.');
}
