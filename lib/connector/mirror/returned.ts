import type { Draft } from '@/lib/commands/draft';
import type { Grant } from '@/lib/evaluator/facts';
import type { Db } from '@/lib/store/db';
import { changeOf } from '@/lib/store/log/change-row';

/** The grants that went with a dropped object, by the log. */
async function lastGrantsOn(db: Db, securableId: number): Promise<Grant[]> {
  const drop = await db.change.findFirst({
    where: { securableId, type: 'securable' },
    orderBy: { revisionId: 'desc' },
  });
  if (!drop) return [];
  const rows = await db.change.findMany({ where: { securableId, revisionId: drop.revisionId, type: 'grant' } });
  return rows.flatMap((row) => (changeOf(row).before as Grant | null) ?? []);
}

/**
 * Upstream can bring an object back with its grants, as UNDROP does, and those that had an end must not stand for good.
 * `returned` has the id that each such object had before. Call it before the grants are mirrored, which removes any
 * that did not come back.
 */
export async function restoreGrants(db: Db, draft: Draft, returned: ReadonlyMap<number, number>): Promise<void> {
  for (const [securableId, formerId] of returned) {
    draft.remove('grant', draft.state.grantsOn(securableId));
    for (const { granteeId, privilege, expiresAt, requestId } of await lastGrantsOn(db, formerId)) {
      const exists = draft.state.principals.get(granteeId) ?? draft.state.securables.get(granteeId);
      if (exists) draft.add('grant', { securableId, granteeId, privilege, expiresAt, requestId });
    }
  }
}
