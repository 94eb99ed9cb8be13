import { ACCOUNT_USERS } from '@/lib/evaluator/facts';
import type { Draft } from '../draft';
import { isOnObject, type FactRow } from './rows';

/** `bootstrap` makes these in a fixed order, so their ids tell them from what anyone made later. */
const FIRST_ADMIN_ID = 3;
const MAIN_ID = 4;
const DEFAULT_SCHEMA_ID = 5;
const USE_MAIN_ID = 6;

/**
 * A new metastore lets everyone use `main`, and gives it and its schema `default` to the first admin. The real one may
 * do neither, so the first import that names `main` takes back what is still as set-up left it.
 */
export function removeDefaultsOfMain(draft: Draft, namingMain: readonly FactRow[]): void {
  const main = draft.state.securables.get(MAIN_ID);
  // Its type is as unknown as that of any imported catalog from now on, which also marks this as done.
  if (main?.name !== 'main' || main.subtype === null || namingMain.length === 0) return;
  for (const id of [MAIN_ID, DEFAULT_SCHEMA_ID]) {
    const object = draft.state.securables.get(id);
    if (object?.ownerId === FIRST_ADMIN_ID) draft.edit('securable', object, { ownerId: null });
  }
  draft.edit('securable', draft.state.securable(MAIN_ID), { subtype: null });
  if (namingMain.some(confirmsUseOfMain)) return;
  draft.remove(
    'grant',
    draft.state.grantsOn(MAIN_ID).filter(({ id }) => id === USE_MAIN_ID),
  );
}

/** Whether the draft holds what `removeDefaultsOfMain` does. */
export function removesDefaultsOfMain({ before, state }: Draft): boolean {
  return before.securables.get(MAIN_ID)?.subtype === 'STANDARD' && state.securables.get(MAIN_ID)?.subtype === null;
}

function isOnMain(row: FactRow): boolean {
  return isOnObject(row) && row.kind === 'CATALOG' && row.name === 'main';
}

export function namesMain(row: FactRow): boolean {
  return isOnMain(row) || (isOnObject(row) && row.name.startsWith('main.'));
}

function confirmsUseOfMain(row: FactRow): boolean {
  if (row.type !== 'grant' || row.until !== undefined) return false;
  return isOnMain(row) && row.grantee === ACCOUNT_USERS && row.privilege === 'USE CATALOG';
}
