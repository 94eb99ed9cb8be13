import { inBatches } from '@/lib/store/batches';
import type { Store } from '@/lib/store/store';

export interface Audit {
  created_at?: number;
  created_by?: string;
  updated_at?: number;
  updated_by?: string;
}

interface Row {
  id: number | bigint;
  createdAt: bigint;
  createdBy: string | null;
  updatedAt: bigint;
  updatedBy: string | null;
}

/** The condition is that of `Change_edits_idx`, so an object's grants are not even passed over. */
const EDITS = `FROM "Change" WHERE "securableId" = wanted.column1 AND (type = 'securable' OR type = 'detail' OR type = 'link')`;

/** The first and last change to each object itself, from the log. A grant on it is no such change. */
export async function auditsOf({ db }: Store, ids: readonly number[]): Promise<Map<number, Audit>> {
  const rows = await inBatches(ids, (batch) =>
    db.$queryRawUnsafe<Row[]>(
      `SELECT wanted.column1 AS id, created."at" AS "createdAt", created."actorName" AS "createdBy",
         updated."at" AS "updatedAt", updated."actorName" AS "updatedBy"
       FROM (VALUES ${batch.map((id) => `(${id})`).join()}) AS wanted
       CROSS JOIN "Revision" created CROSS JOIN "Revision" updated
       WHERE created."id" = (SELECT min("revisionId") ${EDITS}) AND updated."id" = (SELECT max("revisionId") ${EDITS})`,
    ),
  );
  return new Map(
    rows.map(({ id, createdAt, createdBy, updatedAt, updatedBy }) => [
      Number(id),
      {
        created_at: Number(createdAt),
        created_by: createdBy ?? undefined,
        updated_at: Number(updatedAt),
        updated_by: updatedBy ?? undefined,
      },
    ]),
  );
}
