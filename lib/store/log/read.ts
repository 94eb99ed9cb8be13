import { fail } from '@/lib/evaluator/errors';
import type { Change } from '@/lib/evaluator/facts';
import { Pacer } from '@/lib/pacer';
import type { Database } from '../database';
import { ROWS_AT_A_TIME, type ChangeRow, type Db, type RevisionRow } from '../db';
import { changeOf } from './change-row';

/** A revision with its hash, which stands for the whole log up to it. */
export interface Head {
  revision: number;
  hash: string;
}

type Count = number | bigint | string;

interface HeadRow {
  migrations: Count;
  id: Count | null;
  hash: string | null;
}

/** With the number of migrations applied, since every request asks and another process may have upgraded. */
const HEAD = `SELECT (SELECT count(*) FROM _migrations) AS migrations, (SELECT max("id") FROM "Revision") AS id,
  (SELECT "hash" FROM "Revision" ORDER BY "id" DESC LIMIT 1) AS hash`;

function headIn({ id, hash, migrations }: HeadRow): Head & { migrations: number } {
  return { revision: Number(id ?? 0), hash: hash ?? '', migrations: Number(migrations) };
}

/** As a transaction or a snapshot sees it. */
export async function readHead(db: Db): Promise<Head & { migrations: number }> {
  const [row] = await db.$queryRawUnsafe<[HeadRow]>(HEAD);
  return headIn(row);
}

export async function committedHead(database: Database): Promise<Head & { migrations: number }> {
  return headIn((await database.quickRow<HeadRow>(HEAD)) as HeadRow);
}

/** Whether the log has that very revision, and so all that came before it. */
export async function logHolds(db: Db, { revision, hash }: Head): Promise<boolean> {
  if (revision === 0) return true;
  const found = await db.$queryRaw<
    unknown[]
  >`SELECT "id" FROM "Revision" WHERE "id" = ${revision} AND "hash" = ${hash}`;
  return found.length > 0;
}

type Counted = Pick<RevisionRow, 'id' | 'changeCount'>;
type StateRow = Pick<ChangeRow, 'revisionId' | 'position' | 'type' | 'before' | 'after'>;

/** What each of some consecutive revisions did to the facts that are kept in memory, which is all but details. */
export async function* stateChangesIn<Revision extends Counted>(
  db: Db,
  revisions: readonly Revision[],
): AsyncGenerator<[Revision, Change[]]> {
  const pacer = new Pacer();
  let ahead: StateRow[] = [];
  for (const revision of revisions) {
    const changes: Change[] = [];
    for (let position = 0; position < revision.changeCount; position++) {
      if (ahead.length === 0) {
        // A read from SQLite resolves without a turn of the event loop.
        await pacer.pause();
        ahead = (await rowsFrom(db, revision.id, position, (revisions.at(-1) as Revision).id)).reverse();
      }
      const row = ahead.pop();
      if (row?.revisionId !== revision.id || row.position !== position)
        fail('UNAVAILABLE', `The log lacks changes of revision ${revision.id}.`);
      if (row.type !== 'detail') changes.push(changeOf(row));
    }
    while (ahead.at(-1)?.revisionId === revision.id) ahead.pop();
    yield [revision, changes];
  }
}

export async function stateChangesOf(db: Db, revision: Counted): Promise<Change[]> {
  for await (const [, changes] of stateChangesIn(db, [revision])) return changes;
  return [];
}

/** Details come as empty rows, to be counted: a revoke that is missing from the log must not be skipped. */
function rowsFrom(db: Db, revisionId: number, position: number, lastRevisionId: number): Promise<StateRow[]> {
  return db.$queryRaw<StateRow[]>`
    SELECT "revisionId", "position", "type", CASE WHEN "type" <> 'detail' THEN "before" END AS "before",
      CASE WHEN "type" <> 'detail' THEN "after" END AS "after"
    FROM "Change" WHERE ("revisionId", "position") >= (${revisionId}, ${position}) AND "revisionId" <= ${lastRevisionId}
    ORDER BY "revisionId", "position" LIMIT ${ROWS_AT_A_TIME}`;
}
