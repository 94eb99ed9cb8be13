import { z } from 'zod';
import type { Refusal } from '@/lib/evaluator/authority';
import { refusalToDecideDriftOn, seesDriftOn } from '@/lib/evaluator/drift';
import { fail } from '@/lib/evaluator/errors';
import type { Change } from '@/lib/evaluator/facts';
import type { Viewer } from '@/lib/evaluator/viewer';
import type { ChangeRow, Db, Prisma } from '@/lib/store/db';
import { changeOf } from '@/lib/store/log/change-row';
import { commandsFor } from './undo';

export type DriftRow = Prisma.DriftGetPayload<object>;

export const driftIdField = z.coerce
  .number<number | string>()
  .int()
  .min(1)
  .max(2 ** 31 - 1);

export function rowsOf(db: Db, { revision, position, count }: DriftRow): Promise<ChangeRow[]> {
  return db.change.findMany({
    where: { revisionId: revision, position: { gte: position, lt: position + count } },
    orderBy: { position: 'asc' },
  });
}

export async function changesOf(db: Db, drift: DriftRow): Promise<Change[]> {
  return (await rowsOf(db, drift)).map(changeOf);
}

/** `NOT_FOUND` for hidden and absent alike. */
export async function findDrift(db: Db, viewer: Viewer, id: number): Promise<DriftRow> {
  const drift = await db.drift.findUnique({ where: { id } });
  const isShown = drift && drift.revision <= viewer.state.revision && seesDriftOn(viewer, drift.securableId);
  return isShown ? drift : fail('NOT_FOUND', `There is no drift ${id} that you can see.`);
}

export function refusalToDecide(viewer: Viewer, { securableId, status }: DriftRow): Refusal {
  if (status === 'accepted' || status === 'reverted') return `This drift is already ${status}.`;
  return refusalToDecideDriftOn(viewer, securableId);
}

export function obstacleToRevert(viewer: Viewer, undo: readonly Change[]): string | null {
  if (undo.length === 0) return 'Later changes have undone it already.';
  if (commandsFor(viewer.state, undo, viewer.context.now).length > 0) return null;
  return undo.every(({ type }) => type === 'grant')
    ? 'What was revoked has reached its end since.'
    : 'Only grants and owners can be changed from here. Undo this upstream.';
}
