import type { Draft } from '@/lib/commands/draft';
import type { Author } from '@/lib/commands/metastore';
import type { Change } from '@/lib/evaluator/facts';
import type { BulkWriter } from '../bulk';
import type { ChangeRow, Db } from '../db';
import { changeRow } from './change-row';
import { CHANGE_COLUMNS, RevisionHash } from './hash';

/**
 * Takes the revision's number, or finds it taken. Every other writer wants the same number, and so waits until this
 * transaction ends. The row is a placeholder, for `appendRevision` to fill or `releaseRevision` to delete.
 */
export async function claimRevision(tx: Db, id: number): Promise<boolean> {
  const inserted = await tx.$executeRaw`
    INSERT INTO "Revision" ("id", "at", "door", "lastId", "changeCount", "hash") VALUES (${id}, 0, '', 0, 0, '')
    ON CONFLICT DO NOTHING`;
  return inserted === 1;
}

export async function releaseRevision(tx: Db, id: number): Promise<void> {
  await tx.revision.deleteMany({ where: { id } });
}

/** Logs the draft's changes as the claimed revision after its own. */
export async function appendRevision(
  tx: Db,
  writer: BulkWriter,
  { author, draft, changes }: { author: Author; draft: Draft; changes: readonly Change[] },
): Promise<void> {
  const id = draft.before.revision + 1;
  const previous = await tx.revision.findUnique({ where: { id: id - 1 }, select: { at: true, hash: true } });
  const header = {
    // Clocks differ between instances, and a question about the past needs times in the order of the revisions.
    at: BigInt(Math.max(draft.now, Number(previous?.at ?? 0))),
    actorId: author.principalId,
    actorName: (author.principalId === null ? null : draft.before.principals.get(author.principalId)?.name) ?? null,
    door: author.door,
    reason: author.reason ?? null,
    requestId: author.requestId ?? null,
    lastId: draft.state.lastId,
    changeCount: changes.length,
  };
  const hash = new RevisionHash(previous?.hash ?? '', { id, ...header });
  function* rows(): Generator<ChangeRow> {
    for (const [position, change] of changes.entries()) {
      const row = changeRow(draft, change, id, position);
      hash.add(row);
      yield row;
    }
  }
  await writer.insert('Change', CHANGE_COLUMNS, rows());
  await tx.revision.updateMany({ where: { id }, data: { ...header, hash: hash.finish() } });
}
