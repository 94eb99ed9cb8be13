import { enforce, refusalToImport } from '@/lib/evaluator/authority';
import { fail } from '@/lib/evaluator/errors';
import type { Securable } from '@/lib/evaluator/facts';
import { memo } from '@/lib/evaluator/memo';
import { lookUp, validName } from '@/lib/evaluator/names';
import type { Draft } from '../draft';
import { grantsOf, requireValidEnd } from '../grants';
import { namesMain, removeDefaultsOfMain } from './defaults';
import { Meter } from './meter';
import { ensureObject, importColumns, importDetails, importObject, kindImpliedBy } from './objects';
import { ensurePrincipal, importGroupOf, importMember, importPrincipal } from './principals';
import { atRow, isOnObject, type ColumnRow, type FactRow, type GrantRow, type ObjectRow, type Origin } from './rows';

const DETAILS_PER_READ = 200;
const METASTORE_UUID = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

type RowsByType = { [Type in FactRow['type']]: Extract<FactRow, { type: Type }>[] };

/**
 * Adds what the rows say is so, with the objects and principals that they name. These are facts about another
 * metastore, so the importer needs no privilege on them and comes to own nothing. Advances the meter by one a row.
 */
export async function importFacts(draft: Draft, rows: readonly FactRow[], meter = new Meter()): Promise<void> {
  enforce(refusalToImport(draft.viewer()));
  const pass = <Row extends Origin>(some: readonly Row[], work: (row: Row) => unknown, share = 1): Promise<void> =>
    meter.each(some, (row) => blaming(row, work), some.length * share);

  const byType: RowsByType = { principal: [], member: [], object: [], column: [], grant: [], cover: [] };
  await pass(rows, (row) => (byType[row.type] as FactRow[]).push(row), 0);
  await pass(rows, oneMetastoreCheck(), 0);
  const namingMain: FactRow[] = [];
  await pass(rows, (row) => namesMain(row) && namingMain.push(row), 0);
  removeDefaultsOfMain(draft, namingMain);

  // Each pass ends before the next begins, so that neither the order of files nor that of rows changes the result.
  await pass(byType.principal, (row) => importPrincipal(draft, row));
  // A name that is listed as a group is one, though it may look like an e-mail address.
  await pass(byType.member, (row) => importGroupOf(draft, row), 0.2);
  await pass(byType.member, (row) => importMember(draft, row), 0.8);

  const described: [Securable, ObjectRow][] = [];
  await pass(byType.object, (row) => {
    const object = importObject(draft, row);
    if (row.comment !== undefined || row.columns) described.push([object, row]);
  });
  const columns = new Map<Securable, ColumnRow[]>();
  await pass(byType.column, (row) => memo(columns, ensureObject(draft, row), () => []).push(row));
  await withDetails(draft, described, meter, (object, row) => blaming(row, () => importDetails(draft, object, row)));
  await withDetails(draft, [...columns], meter, (table, listed) =>
    blaming(listed[0] as ColumnRow, () => importColumns(draft, table, listed)),
  );

  const unclear: GrantRow[] = [];
  await pass(byType.grant, (row) => {
    const kind = kindImpliedBy(row.kind, row.privilege);
    if (kind === 'CREDENTIAL') unclear.push(row);
    else importGrant(draft, kind, row);
  });
  // Another row may have told by now which kind of credential is meant.
  await pass(
    unclear,
    (row) => importGrant(draft, lookUp(draft.state, row)?.kind ?? row.likelyKind ?? row.kind, row),
    0,
  );
}

function blaming<Row extends Origin>(row: Row, work: (row: Row) => unknown): unknown {
  const blame = (error: unknown): never => {
    throw atRow(error, row);
  };
  try {
    const result = work(row);
    return result instanceof Promise ? result.catch(blame) : result;
  } catch (error) {
    return blame(error);
  }
}

/** Reads the stored details of many objects at a time. */
async function withDetails<Rows>(
  draft: Draft,
  entries: readonly [Securable, Rows][],
  meter: Meter,
  work: (object: Securable, rows: Rows) => unknown,
): Promise<void> {
  for (let start = 0; start < entries.length; start += DETAILS_PER_READ) {
    const batch = entries.slice(start, start + DETAILS_PER_READ);
    await draft.fetchDetails(batch.map(([{ id }]) => id));
    await meter.each(batch, ([object, rows]) => work(object, rows));
  }
}

/** Some files give a metastore's name and others its id, so each is compared with its like. */
function oneMetastoreCheck(): (row: FactRow) => void {
  const seen = new Map<boolean, string>();
  return (row) => {
    if (!isOnObject(row) || row.kind !== 'METASTORE' || !row.name) return;
    const [id] = METASTORE_UUID.exec(row.name) ?? [];
    const name = id ?? row.name;
    const first = memo(seen, id !== undefined, () => name);
    if (first !== name)
      fail('INVALID', `An installation holds one metastore, and these rows name both '${first}' and '${name}'.`);
  };
}

function importGrant(draft: Draft, kind: string, { name, grantee, privilege, until }: GrantRow): void {
  if (until !== undefined && until <= draft.now) return;
  requireValidEnd([privilege], until, draft.now);
  const { id: securableId } = ensureObject(draft, { kind, name });
  const { id: granteeId } =
    kind === 'SHARE'
      ? ensureObject(draft, { kind: 'RECIPIENT', name: validName(grantee) })
      : ensurePrincipal(draft, grantee);
  const expiresAt = until ?? null;
  // A file does not say which request made a grant, so one that a request made is the same.
  const held = grantsOf(draft.state, securableId, granteeId);
  if (held.some((grant) => grant.privilege === privilege && grant.expiresAt === expiresAt)) return;
  draft.add('grant', { securableId, granteeId, privilege, expiresAt, requestId: null });
}
