import type { ChangeRow, Db, Prisma } from '@/lib/store/db';

/** No query covers more of the log, since SQLite holds the thread during one. */
const ROWS_PER_QUERY = 5000;
const REVISIONS_PER_QUERY = 1000;

/** The changes of a range of revisions in the order of the log, a batch at a time. */
export async function* rowsBetween(
  db: Db,
  first: number,
  last: number,
  where: Prisma.ChangeWhereInput = {},
): AsyncGenerator<ChangeRow[]> {
  const rows = (range: Prisma.ChangeWhereInput): Promise<ChangeRow[]> =>
    db.change.findMany({ where: { ...where, ...range }, orderBy: [{ revisionId: 'asc' }, { position: 'asc' }] });
  for (let from = first; from <= last; from += REVISIONS_PER_QUERY) {
    const revisions = await db.revision.findMany({
      where: { id: { gte: from, lte: Math.min(last, from + REVISIONS_PER_QUERY - 1) } },
      orderBy: { id: 'asc' },
      select: { id: true, changeCount: true },
    });
    let batch = { start: from, size: 0 };
    for (const [index, { id, changeCount }] of revisions.entries()) {
      batch.size += changeCount;
      if (batch.size + (revisions[index + 1]?.changeCount ?? Infinity) <= ROWS_PER_QUERY) continue;
      // Only a revision that is alone in its batch can be longer than one query.
      for (let start = 0; start < batch.size; start += ROWS_PER_QUERY) {
        const revisionId = batch.start === id ? id : { gte: batch.start, lte: id };
        yield await rows({ revisionId, position: { gte: start, lt: start + ROWS_PER_QUERY } });
      }
      batch = { start: id + 1, size: 0 };
    }
  }
}
