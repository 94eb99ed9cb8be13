import { z } from 'zod';
import { fail } from '@/lib/evaluator/errors';
import type { Reader } from '@/lib/gate/gate';
import { decodeJsonCursor, encodeCursor, pageFields, pageSize } from '@/lib/paging';
import { question } from '@/lib/questions/question';
import type { Db, RevisionRow } from '@/lib/store/db';
import { describeChange, type DescribedChange } from './describe';
import { entriesTable, headersOf, MAX_EXPORTED_CHANGES, requireExportable, type EntryHeader } from './entries';
import { LogSearch, type ChangeKey } from './log-search';
import { revisionField } from './past';
import { Sight } from './sight';

export interface EntryPage extends EntryHeader {
  /** Null for a limited view, which is not counted. */
  total: number | null;
  items: DescribedChange[];
  next: string | null;
  /** Changes could be hidden from the caller, whether or not any are. */
  limited: boolean;
}

function searchFor({ store }: Reader, sight: Sight): LogSearch {
  return new LogSearch(store, { ...sight.candidates(), admits: (id) => sight.shows(id) });
}

export async function showsEntry(reader: Reader, sight: Sight, revision: number): Promise<boolean> {
  return revision <= reader.state.revision && (await searchFor(reader, sight).keysIn(revision, 0, 1)).length > 0;
}

/** `NOT_FOUND` for an entry with nothing to show and for one that does not exist alike. */
export async function findEntry(reader: Reader, sight: Sight, revision: number): Promise<RevisionRow> {
  if (!(await showsEntry(reader, sight, revision)))
    fail('NOT_FOUND', `There is no revision ${revision} that you can see.`);
  return reader.store.db.revision.findUniqueOrThrow({ where: { id: revision } });
}

/** One entry of the log, with a page of its changes. */
export const entryQuestion = question({
  input: z.strictObject({ revision: revisionField, ...pageFields }),
  async run(reader, input): Promise<EntryPage> {
    const { db } = reader.store;
    const sight = await Sight.of(reader);
    const row = await findEntry(reader, sight, input.revision);
    const search = searchFor(reader, sight);
    const size = Math.min(pageSize(input), MAX_EXPORTED_CHANGES + 1);
    const start = input.cursor ? await positionOf(db, sight, row.id, input.cursor) : 0;
    const keys = await search.keysIn(row.id, start, size + 1);
    requireExportable(keys.length);
    const following = keys[size];
    const [header] = await headersOf(reader, sight, [row]);
    return {
      ...(header as EntryHeader),
      total: sight.isLimited ? null : row.changeCount,
      items: (await search.rows(keys.slice(0, size))).map((change) => describeChange(change, row.door, sight)),
      next: following ? await cursorAt(db, following) : null,
      limited: sight.isLimited,
    };
  },
  table: (entry) => entriesTable([{ ...entry, changes: entry.items }]),
});

/** A position would count the hidden changes before it, so a cursor says which of an object's own changes is next. */
async function cursorAt(db: Db, { revisionId, securableId, position }: ChangeKey): Promise<string> {
  const earlier = await db.change.count({ where: { securableId, revisionId, position: { lt: position } } });
  return encodeCursor(JSON.stringify([securableId, earlier]));
}

async function positionOf(db: Db, sight: Sight, revisionId: number, cursor: string): Promise<number> {
  const shown = z
    .int32()
    .nullable()
    .refine((id) => sight.shows(id));
  const [securableId, skip] = decodeJsonCursor(cursor, z.tuple([shown, z.int32().min(0)]));
  const found = await db.change.findFirst({
    where: { securableId, revisionId },
    orderBy: { position: 'asc' },
    skip,
    select: { position: true },
  });
  return found?.position ?? fail('INVALID', 'The cursor is not one that this entry gave.');
}
