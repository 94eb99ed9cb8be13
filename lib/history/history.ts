import { z } from 'zod';
import { objectFields } from '@/lib/access/questions';
import { levelsOf } from '@/lib/evaluator/names';
import type { Reader } from '@/lib/gate/gate';
import { decodeJsonCursor, encodeCursor, pageFields } from '@/lib/paging';
import type { Prisma } from '@/lib/store/db';
import { describeChange, type DescribedChange } from './describe';

const ENTRIES_PER_PAGE = 25;
const CHANGES_PER_ENTRY = 50;
/** What, on a container, can alter access to the things in it. */
const REACHING_DOWN = ['grant', 'binding', 'securable'];

export const historyInput = z.strictObject({ ...objectFields, cursor: pageFields.cursor });

export interface HistoryEntry {
  revision: number;
  at: number;
  /** Null for set-up. */
  actor: string | null;
  door: string;
  reason: string | null;
  requestId: string | null;
  changes: DescribedChange[];
  /** How many more changes it made here than are listed. */
  more: number;
}

export interface History {
  items: HistoryEntry[];
  next: string | null;
  /** The changes to a container are left out, since the caller may not read its metadata. */
  limited: boolean;
}

/** Newest first: the changes to an object, and those to its containers that can alter access to it. */
export async function objectHistory(reader: Reader, input: z.output<typeof historyInput>): Promise<History> {
  const { viewer, state, store } = reader;
  const object = viewer.find(input);
  viewer.requireMetadata(object);
  const containers = levelsOf(state, object).slice(0, -1);
  const readable = containers.filter((container) => viewer.readsMetadata(container));
  const subjects: Prisma.ChangeWhereInput[] = [
    { securableId: object.id },
    ...readable.map(({ id }) => ({ securableId: id, type: { in: REACHING_DOWN } })),
  ];

  // One query for each subject, so that each walks its own index backwards and stops.
  const last = input.cursor ? decodeJsonCursor(input.cursor, z.int32()) : state.revision;
  const found = await Promise.all(
    subjects.map((subject) =>
      store.db.change.groupBy({
        by: ['revisionId'],
        where: { ...subject, revisionId: { lte: last } },
        orderBy: { revisionId: 'desc' },
        take: ENTRIES_PER_PAGE + 1,
      }),
    ),
  );
  const revisions = [...new Set(found.flat().map(({ revisionId }) => revisionId))].sort((a, b) => b - a);
  const following = revisions[ENTRIES_PER_PAGE];
  return {
    items: await Promise.all(
      revisions.slice(0, ENTRIES_PER_PAGE).map((revision) => entryOf(reader, revision, subjects)),
    ),
    next: following === undefined ? null : encodeCursor(String(following)),
    limited: readable.length < containers.length,
  };
}

async function entryOf(
  { viewer, state, store }: Reader,
  revisionId: number,
  subjects: Prisma.ChangeWhereInput[],
): Promise<HistoryEntry> {
  const where = { OR: subjects.map((subject) => ({ ...subject, revisionId })) };
  const { at, actorName, door, reason, requestId } = await store.db.revision.findUniqueOrThrow({
    where: { id: revisionId },
  });
  const rows = await store.db.change.findMany({
    where,
    orderBy: [{ securableId: 'desc' }, { position: 'asc' }],
    take: CHANGES_PER_ENTRY,
  });
  const total = rows.length < CHANGES_PER_ENTRY ? rows.length : await store.db.change.count({ where });
  const mayName = (id: number): boolean => {
    const other = state.securables.get(id);
    return other ? viewer.sees(other) : viewer.hasFullView;
  };
  return {
    revision: revisionId,
    at: Number(at),
    actor: actorName,
    door,
    reason,
    requestId,
    changes: rows.map((row) => describeChange(row, mayName)),
    more: total - rows.length,
  };
}
