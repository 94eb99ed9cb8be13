import { z } from 'zod';
import { fail } from '@/lib/evaluator/errors';
import { memo } from '@/lib/evaluator/memo';
import type { Reader } from '@/lib/gate/gate';
import { Pacer } from '@/lib/pacer';
import { decodeJsonCursor, encodeCursor, type PageRequest } from '@/lib/paging';
import { timeCell, type Table } from '@/lib/questions/question';
import type { RevisionRow } from '@/lib/store/db';
import { describeChange, type DescribedChange } from './describe';
import { LogSearch, type ChangeKey, type LogFilter } from './log-search';
import type { Sight } from './sight';

const ENTRIES_PER_PAGE = 25;
const MAX_ENTRIES_PER_PAGE = 200;
const CHANGES_PER_ENTRY = 30;
/** An entry up to this long is read whole; of a longer one, this many changes are counted. */
const SHORT_ENTRY = 500;
/** An export holds every change of its entries. */
export const MAX_EXPORTED_CHANGES = 100_000;

export interface EntryHeader {
  revision: number;
  at: number;
  /** Null for set-up and expiry. */
  actor: string | null;
  door: string;
  /** Null too when it could speak of changes that the caller may not see. */
  reason: string | null;
  requestId: string | null;
}

export interface Entry extends EntryHeader {
  changes: DescribedChange[];
  /** How many more of its changes the caller could list here. */
  more: number;
  /** Counting stopped, so `more` is a lower bound. */
  partial: boolean;
}

export interface Entries {
  items: Entry[];
  next: string | null;
}

/** Which entries, and which of their changes. */
export interface Selection extends LogFilter {
  /** The range of revisions; by default all. */
  first?: number;
  last?: number;
  /** The filter lets every change of an entry through, so that none need be counted. */
  takesEntriesWhole?: boolean;
  /** An export stops after this many entries. */
  newest?: number;
}

/** A page of the entries that have a selected change, newest first. With an endless `limit`, all with every change. */
export async function listEntries(
  reader: Reader,
  sight: Sight,
  selection: Selection,
  { limit = ENTRIES_PER_PAGE, cursor }: PageRequest,
): Promise<Entries> {
  const { first = 1, last = reader.state.revision, newest = Infinity, takesEntriesWhole } = selection;
  const search = new LogSearch(reader.store, selection);
  const isExport = limit === Infinity;
  const size = isExport ? Math.min(newest, MAX_EXPORTED_CHANGES + 1) : Math.min(limit, MAX_ENTRIES_PER_PAGE);
  const top = Math.min(last, cursor ? decodeJsonCursor(cursor, z.int32()) : last);
  const found = await search.revisions(first, top, size + 1);
  const revisions = found.slice(0, size);
  requireExportable(revisions.length);

  const wantedOfLong = takesEntriesWhole ? CHANGES_PER_ENTRY : SHORT_ENTRY;
  const items: Entry[] = [];
  let exported = 0;
  const pacer = new Pacer();
  for (let start = 0; start < revisions.length; start += MAX_ENTRIES_PER_PAGE) {
    const rows = await reader.store.db.revision.findMany({
      where: { id: { in: revisions.slice(start, start + MAX_ENTRIES_PER_PAGE) } },
      orderBy: { id: 'desc' },
    });
    const short = rows.filter(isShort).map(({ id }) => id);
    const keys = byRevision(await search.keysInAll(short, { gistFirst: !isExport }));
    for (const { id } of rows.filter((row) => !isShort(row))) {
      keys.set(id, await search.keysIn(id, 0, isExport ? MAX_EXPORTED_CHANGES + 1 : wantedOfLong));
      if (isExport) requireExportable([...keys.values()].reduce((sum, { length }) => sum + length, exported));
    }
    const listed = [...keys.values()].flatMap((own) => (isExport ? own : own.slice(0, CHANGES_PER_ENTRY)));
    requireExportable((exported += listed.length));
    const changes = byRevision(await search.rows(listed));

    for (const [index, header] of (await headersOf(reader, sight, rows)).entries()) {
      const row = rows[index] as RevisionRow;
      const described = (changes.get(row.id) ?? []).map((change) => describeChange(change, row.door, sight));
      const counted = takesEntriesWhole ? row.changeCount : (keys.get(row.id)?.length ?? 0);
      const partial = !isExport && !takesEntriesWhole && counted === SHORT_ENTRY;
      items.push({ ...header, changes: described, more: counted - described.length, partial });
    }
    await pacer.pause();
  }
  const following = isExport ? undefined : found[size];
  return { items, next: following === undefined ? null : encodeCursor(String(following)) };
}

function isShort({ changeCount }: RevisionRow): boolean {
  return changeCount <= SHORT_ENTRY;
}

export function requireExportable(changes: number): void {
  if (changes <= MAX_EXPORTED_CHANGES) return;
  const most = MAX_EXPORTED_CHANGES.toLocaleString('en');
  fail('INVALID', `That is more than ${most} changes at once. Narrow it with filters, or page through the API.`);
}

function byRevision<Row extends ChangeKey>(rows: readonly Row[]): Map<number, Row[]> {
  const groups = new Map<number, Row[]>();
  for (const row of rows) memo(groups, row.revisionId, () => []).push(row);
  return groups;
}

/** A reason is free text about the whole entry, so it is for those who see all of it. A long one is not searched. */
export async function headersOf({ store }: Reader, sight: Sight, rows: readonly RevisionRow[]): Promise<EntryHeader[]> {
  const doubtful = sight.isLimited ? rows.filter((row) => row.reason !== null && isShort(row)) : [];
  const hidden = new LogSearch(store, { admits: (id) => !sight.shows(id) });
  const partlyHidden = byRevision(await hidden.keysInAll(doubtful.map(({ id }) => id)));
  return rows.map((row) => ({
    revision: row.id,
    at: Number(row.at),
    actor: row.actorName,
    door: row.door,
    reason: !sight.isLimited || (isShort(row) && !partlyHidden.has(row.id)) ? row.reason : null,
    requestId: row.requestId,
  }));
}

/** A row for each change. */
export function entriesTable(entries: readonly (EntryHeader & Pick<Entry, 'changes'>)[]): Table {
  return {
    columns: ['revision', 'at', 'actor', 'door', 'reason', 'request', 'kind', 'name', 'change', 'until'],
    rows: entries.flatMap(({ revision, at, actor, door, reason, requestId, changes }) =>
      changes.map(({ object, sentence, expiresAt }) => [
        ...[revision, timeCell(at), actor, door, reason, requestId],
        ...[object?.kind, object?.name, sentence, timeCell(expiresAt)],
      ]),
    ),
  };
}
