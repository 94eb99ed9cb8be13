import { fail } from '@/lib/evaluator/errors';
import type { Change } from '@/lib/evaluator/facts';
import { Pacer } from '@/lib/pacer';
import type { ChangeRow, Db, RevisionRow } from '../db';
import { changeOf } from './change-row';

const PAGE_ROWS = 5000;

/** A revision with its hash, which stands for the whole log up to it. */
export interface Head {
  revision: number;
  hash: string;
}

/** With the number of migrations applied, since every request asks and another process may have upgraded. */
export async function readHead(db: Db): Promise<Head & { migrations: number }> {
  type Count = number | bigint;
  const [row] = await db.$queryRaw<[{ migrations: Count; id: Count | null; hash: string | null }]>`
    SELECT (SELECT count(*) FROM _migrations) AS migrations, (SELECT max("id") FROM "Revision") AS id,
      (SELECT "hash" FROM "Revision" ORDER BY "id" DESC LIMIT 1) AS hash`;
  return { revision: Number(row.id ?? 0), hash: row.hash ?? '', migrations: Number(row.migrations) };
}

/** Whether the log has that very revision, and so all that came before it. */
export async function logHolds(db: Db, { revision, hash }: Head): Promise<boolean> {
  if (revision === 0) return true;
  const found = await db.$queryRaw<
    unknown[]
  >`SELECT "id" FROM "Revision" WHERE "id" = ${revision} AND "hash" = ${hash}`;
  return found.length > 0;
}

/** What a revision did to the facts that are kept in memory, which is all but details. */
export async function stateChangesOf(db: Db, revision: Pick<RevisionRow, 'id' | 'changeCount'>): Promise<Change[]> {
  const { id, changeCount } = revision;
  const changes: Change[] = [];
  const pacer = new Pacer();
  for (let start = 0; start < changeCount; start += PAGE_ROWS) {
    const end = Math.min(start + PAGE_ROWS, changeCount);
    // Details come as empty rows, to be counted: a revoke that is missing from the log must not be skipped.
    const rows = await db.$queryRaw<Pick<ChangeRow, 'type' | 'before' | 'after'>[]>`
      SELECT "type", CASE WHEN "type" <> 'detail' THEN "before" END AS "before",
        CASE WHEN "type" <> 'detail' THEN "after" END AS "after"
      FROM "Change" WHERE "revisionId" = ${id} AND "position" >= ${start} AND "position" < ${end} ORDER BY "position"`;
    if (rows.length < end - start) fail('UNAVAILABLE', `The log lacks changes of revision ${id}.`);
    for (const row of rows) if (row.type !== 'detail') changes.push(changeOf(row));
    // A read from SQLite resolves without a turn of the event loop.
    if (end < changeCount) await pacer.pause();
  }
  return changes;
}
