import { z } from 'zod';
import { storableText } from '@/lib/commands/details';
import { fail } from '@/lib/evaluator/errors';
import { refOf, type ObjectRef } from '@/lib/evaluator/names';
import { seesItemsOn, seesWholeReview } from '@/lib/evaluator/reviewing';
import type { State } from '@/lib/evaluator/state/state';
import type { Viewer } from '@/lib/evaluator/viewer';
import type { Db, Prisma } from '@/lib/store/db';
import { outlinesOf } from './outlines';

export type ReviewRow = Prisma.ReviewGetPayload<object>;

export const reviewIdInput = z.strictObject({ id: storableText(64) });

/** The object that a review or an item is about: by its present name, or by the one that it had at the start. */
export function objectOf(state: State, row: Pick<ReviewRow, 'securableId' | 'objectKind' | 'objectName'>): ObjectRef {
  const object = state.securables.get(row.securableId);
  return object ? refOf(state, object) : { kind: row.objectKind, name: row.objectName };
}

/** A review is known to whoever may see one of its items. */
export async function seesReview(viewer: Viewer, db: Db, review: ReviewRow): Promise<boolean> {
  const { state } = viewer;
  // Started after this state was read, so its grants may not be in it yet.
  if (review.revision > state.revision) return false;
  if (seesWholeReview(viewer, review.securableId)) return true;
  const scope = state.securables.get(review.securableId);
  if (!scope || !viewer.sees(scope)) return false;
  const rows = await outlinesOf(db, review);
  return rows.some(({ securableId }) => seesItemsOn(viewer, securableId));
}

export async function findReview(viewer: Viewer, db: Db, id: string): Promise<ReviewRow> {
  const review = await db.review.findUnique({ where: { id } });
  if (review && (await seesReview(viewer, db, review))) return review;
  return fail('NOT_FOUND', 'There is no such review that you can see.');
}

export const CLOSED = 'This review is closed.';

export async function findOpenReview(viewer: Viewer, db: Db, id: string): Promise<ReviewRow> {
  const review = await findReview(viewer, db, id);
  return review.closedAt === null ? review : fail('CONFLICT', CLOSED);
}
