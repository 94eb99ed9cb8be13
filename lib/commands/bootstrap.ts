import { fail } from '@/lib/evaluator/errors';
import { ACCOUNT_USERS, METASTORE_ID, type Principal } from '@/lib/evaluator/facts';
import type { Draft } from './draft';
import { ensureGrant } from './grants';
import { addPrincipal } from './principals';
import { addDefaultSchema, addSecurable } from './securables';

/** Makes a new metastore with its defaults, and returns its first admin. */
export function bootstrap(draft: Draft, adminEmail: string): Principal {
  if (draft.state.lastId > 0) fail('ALREADY_EXISTS', 'This installation is already set up.');
  // The order gives the metastore and `account users` their fixed ids.
  const metastore = addSecurable(draft, { kind: 'METASTORE', parentId: 0, name: 'metastore', ownerId: null });
  const everyone = addPrincipal(draft, 'GROUP', ACCOUNT_USERS);
  const admin = addPrincipal(draft, 'USER', adminEmail, { accountAdmin: true });
  draft.edit('securable', metastore, { ownerId: admin.id });

  const main = addSecurable(draft, { kind: 'CATALOG', parentId: METASTORE_ID, name: 'main', ownerId: admin.id });
  addDefaultSchema(draft, main);
  ensureGrant(draft, main.id, everyone.id, 'USE CATALOG');
  ensureGrant(draft, METASTORE_ID, everyone.id, 'USE MARKETPLACE ASSETS');
  return admin;
}
