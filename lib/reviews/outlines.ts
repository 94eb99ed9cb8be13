import type { Db, Prisma } from '@/lib/store/db';
import type { ReviewRow } from './review';

const ROWS_PER_QUERY = 5000;
/** Room for the largest review and a few small ones. */
const MAX_KEPT_ROWS = 300_000;

/** What counting and filtering take. Reading whole rows costs several times as much. */
const OUTLINE = {
  position: true,
  grantId: true,
  securableId: true,
  objectName: true,
  granteeId: true,
  granteeName: true,
  decision: true,
  revokedIn: true,
  goneAtClose: true,
} as const;
export type Outline = Prisma.ReviewItemGetPayload<{ select: typeof OUTLINE }>;

/** A review's rows by position, no older than this count of its edits. */
interface Reading {
  edits: number;
  rows: readonly Outline[];
}

/** By review, the last used last. A transaction is a `Db` of its own, so what it reads is not kept beyond it. */
const readings = new WeakMap<Db, Map<string, Reading>>();

async function readAll(db: Db, reviewId: string): Promise<Outline[]> {
  const rows: Outline[] = [];
  for (let start = 0; start === rows.length; start += ROWS_PER_QUERY) {
    const where = { reviewId, position: { gte: start, lt: start + ROWS_PER_QUERY } };
    rows.push(...(await db.reviewItem.findMany({ where, orderBy: { position: 'asc' }, select: OUTLINE })));
  }
  return rows;
}

async function catchUp(db: Db, reviewId: string, last: Reading): Promise<Outline[]> {
  const where = { reviewId, editedIn: { gt: last.edits } };
  // Prisma orders a `take` by the primary key unless told otherwise, which would pass over the index.
  const orderBy = { editedIn: 'asc' } as const;
  const edited = await db.reviewItem.findMany({ where, orderBy, take: ROWS_PER_QUERY, select: OUTLINE });
  if (edited.length === ROWS_PER_QUERY) return readAll(db, reviewId);
  const rows = [...last.rows];
  for (const row of edited) rows[row.position] = row;
  return rows;
}

function keep(kept: Map<string, Reading>, reviewId: string, reading: Reading): void {
  kept.delete(reviewId);
  kept.set(reviewId, reading);
  let size = 0;
  for (const [id, { rows }] of [...kept].reverse()) if ((size += rows.length) > MAX_KEPT_ROWS) kept.delete(id);
}

/** All of a review's rows, in the order of the tree. After the first time, only those edited since are read. */
export async function outlinesOf(db: Db, { id, edits }: ReviewRow): Promise<readonly Outline[]> {
  const kept = readings.get(db) ?? new Map<string, Reading>();
  readings.set(db, kept);
  const last = kept.get(id);
  const reading =
    last && last.edits >= edits ? last : { edits, rows: await (last ? catchUp(db, id, last) : readAll(db, id)) };
  keep(kept, id, reading);
  return reading.rows;
}
