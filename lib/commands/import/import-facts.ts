import { setImmediate } from 'node:timers/promises';
import { enforce, refusalToImport } from '@/lib/evaluator/authority';
import { GrantlineError } from '@/lib/evaluator/errors';
import { validName } from '@/lib/evaluator/names';
import type { Draft } from '../draft';
import { ensureGrant } from '../grants';
import { removeDefaultsOfMain } from './defaults';
import { describeObject, ensureObject, kindImpliedBy } from './objects';
import { ensureListedGroup, ensurePrincipal, importMember } from './principals';
import { inFile, type FactRow, type GrantRow } from './rows';

const ROWS_BETWEEN_PAUSES = 2000;

/** Each goes over all rows before the next, so that neither the order of files nor that of rows changes the result. */
const PASSES: readonly ((draft: Draft, row: FactRow) => unknown)[] = [
  // A name that is listed as a group is one, though it may look like an e-mail address.
  (draft, row) => row.type === 'member' && ensureListedGroup(draft, row.group),
  (draft, row) => row.type === 'member' && importMember(draft, row),
  (draft, row) => row.type === 'object' && describeObject(draft, row),
  (draft, row) => row.type === 'grant' && !isUnclear(row) && importGrant(draft, row),
  // Another row may have told by now which kind of credential is meant.
  (draft, row) => row.type === 'grant' && isUnclear(row) && importGrant(draft, row),
];

/**
 * Adds what the rows say is so, with the objects and principals that they name. These are facts about another
 * metastore, so the importer needs no privilege on them and comes to own nothing.
 */
export async function importFacts(draft: Draft, rows: readonly FactRow[]): Promise<void> {
  enforce(refusalToImport(draft.viewer()));
  requireOneMetastore(rows);
  removeDefaultsOfMain(draft, rows);
  for (const pass of PASSES) {
    for (const [index, row] of rows.entries()) {
      try {
        const work = pass(draft, row);
        if (work instanceof Promise) await work;
      } catch (error) {
        throw inFile(error, row.file, { line: row.line });
      }
      if ((index + 1) % ROWS_BETWEEN_PAUSES === 0) await setImmediate();
    }
  }
}

function requireOneMetastore(rows: readonly FactRow[]): void {
  const named = rows.filter((row) => row.type !== 'member').filter(({ kind, name }) => kind === 'METASTORE' && name);
  const other = named.find(({ name }) => name !== named[0]?.name);
  if (!other) return;
  const message = `An installation holds one metastore, and these rows name both '${named[0]?.name}' and '${other.name}'.`;
  throw inFile(new GrantlineError('INVALID', message), other.file, { line: other.line });
}

function isUnclear({ kind, privilege }: GrantRow): boolean {
  return kindImpliedBy(kind, privilege) === 'CREDENTIAL';
}

function importGrant(draft: Draft, { kind, name, grantee, privilege }: GrantRow): void {
  const object = ensureObject(draft, { kind: kindImpliedBy(kind, privilege), name });
  const holder =
    kind === 'SHARE'
      ? ensureObject(draft, { kind: 'RECIPIENT', name: validName(grantee) })
      : ensurePrincipal(draft, grantee);
  ensureGrant(draft, object.id, holder.id, privilege);
}
