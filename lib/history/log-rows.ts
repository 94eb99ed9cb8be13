import type { ChangeRow, Db, Prisma } from '@/lib/store/db';

/** A longer revision is read in parts, since SQLite holds the thread during a query. */
const ROWS_PER_QUERY = 5000;
const REVISIONS_PER_QUERY = 2000;

/** The changes of a range of revisions in the order of the log, a batch at a time. */
export async function* rowsBetween(
  db: Db,
  first: number,
  last: number,
  where: Prisma.ChangeWhereInput = {},
): AsyncGenerator<ChangeRow[]> {
  const rows = (range: Prisma.ChangeWhereInput): Promise<ChangeRow[]> =>
    db.change.findMany({ where: { ...where, ...range }, orderBy: [{ revisionId: 'asc' }, { position: 'asc' }] });
  for (let from = first; from <= last;) {
    const to = Math.min(last, from + REVISIONS_PER_QUERY - 1);
    const large = await db.revision.findFirst({
      where: { id: { gte: from, lte: to }, changeCount: { gt: ROWS_PER_QUERY } },
      orderBy: { id: 'asc' },
      select: { id: true, changeCount: true },
    });
    yield await rows({ revisionId: { gte: from, lte: large ? large.id - 1 : to } });
    for (let start = 0; large && start < large.changeCount; start += ROWS_PER_QUERY) {
      yield await rows({ revisionId: large.id, position: { gte: start, lt: start + ROWS_PER_QUERY } });
    }
    from = (large?.id ?? to) + 1;
  }
}
