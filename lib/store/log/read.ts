import type { Change } from '@/lib/evaluator/facts';
import type { Db, RevisionRow } from '../db';
import { changeOf } from './change-row';

const PAGE_ROWS = 5000;

export async function headRevision(db: Db): Promise<number> {
  const [{ head }] = await db.$queryRaw<[{ head: number | bigint | null }]>`SELECT max("id") AS head FROM "Revision"`;
  return Number(head ?? 0);
}

/** What a revision did to the facts that are kept in memory, which is all but details. */
export async function stateChangesOf(db: Db, revision: Pick<RevisionRow, 'id' | 'changeCount'>): Promise<Change[]> {
  const changes: Change[] = [];
  for (let start = 0; start < revision.changeCount; start += PAGE_ROWS) {
    const rows = await db.change.findMany({
      where: { revisionId: revision.id, position: { gte: start, lt: start + PAGE_ROWS }, type: { not: 'detail' } },
      orderBy: { position: 'asc' },
      select: { type: true, before: true, after: true },
    });
    for (const row of rows) changes.push(changeOf(row));
    // A read from SQLite resolves without a turn of the event loop.
    if (start + PAGE_ROWS < revision.changeCount) await new Promise((resolve) => setImmediate(resolve));
  }
  return changes;
}
