import { refusalToRevoke, type Refusal } from '@/lib/evaluator/authority';
import { fail } from '@/lib/evaluator/errors';
import type { Grant, Principal, Securable } from '@/lib/evaluator/facts';
import { isLive } from '@/lib/evaluator/holding';
import { partitionPoint } from '@/lib/evaluator/order';
import { refusalToReview, seesItemsOn, seesWholeReview } from '@/lib/evaluator/reviewing';
import type { Viewer } from '@/lib/evaluator/viewer';
import { OPEN } from '@/lib/gate/parts';
import { inBatches } from '@/lib/store/batches';
import type { Db, Prisma } from '@/lib/store/db';
import type { Outline } from './outlines';
import { CLOSED, type ReviewRow } from './review';
import type { ItemStatus } from './statuses';

export type ItemRow = Prisma.ReviewItemGetPayload<object>;

export interface LiveGrant {
  grant: Grant;
  object: Securable;
  grantee: Principal;
}

/** A stored item as it stands now. */
export interface Item<Row extends Outline = Outline> {
  row: Row;
  status: ItemStatus;
  /** Null once there is nothing left to decide. */
  live: LiveGrant | null;
}

function liveGrantOf({ state, context }: Viewer, { grantId, securableId, granteeId }: Outline): LiveGrant | null {
  const grants = state.grantsOn(securableId);
  const grant = grants[partitionPoint(grants, (other) => (other.granteeId - granteeId || other.id - grantId) < 0)];
  if (grant?.id !== grantId || !isLive(grant, context)) return null;
  return { grant, object: state.securable(securableId), grantee: state.principal(granteeId) };
}

type Waiting = ReadonlySet<number | string>;

/** The grants whose revoke by the review waits for upstream, by id or else by what they give. */
export async function waitingIn({ state }: Viewer, db: Db, review: ReviewRow): Promise<Waiting> {
  const parts = state.upstream
    ? await db.intentPart.findMany({ where: { ...OPEN, intent: { reviewId: review.id } } })
    : [];
  return new Set(parts.map((part) => part.grantId ?? `${part.securableId} ${part.principalId} ${part.privilege}`));
}

function isWaiting(waiting: Waiting, { id, securableId, granteeId, privilege }: Grant): boolean {
  return waiting.size > 0 && (waiting.has(id) || waiting.has(`${securableId} ${granteeId} ${privilege}`));
}

/** A closed review is evidence, so what happens to its grants afterwards does not show in it. */
function itemOf<Row extends Outline>(viewer: Viewer, review: ReviewRow, waiting: Waiting, row: Row): Item<Row> {
  if (row.revokedIn !== null) return { row, status: 'revoked', live: null };
  const isOpen = review.closedAt === null;
  const live = isOpen ? liveGrantOf(viewer, row) : null;
  if (isOpen ? !live : row.goneAtClose) return { row, status: 'gone', live };
  if (live && isWaiting(waiting, live.grant)) return { row, status: 'waiting', live };
  return { row, status: row.decision === null ? 'pending' : row.decision === 'keep' ? 'kept' : 'revoking', live };
}

export function refusalToDecide(viewer: Viewer, { status, live }: Item): Refusal {
  if (status === 'waiting') return 'Its revoke waits for the connected metastore. Cancel that in the outbox first.';
  if (live) return refusalToReview(viewer, live.object, live.grantee);
  return status === 'revoked' ? 'This grant is already revoked.' : status === 'gone' ? 'This grant has gone.' : CLOSED;
}

export function isApplicable(viewer: Viewer, { status, live }: Item): boolean {
  return status === 'revoking' && live !== null && refusalToRevoke(viewer, live.object) === null;
}

/** The items on a dropped object are left to those who see the whole review. */
function sightOf(viewer: Viewer, review: ReviewRow): (row: Outline) => boolean {
  const whole = seesWholeReview(viewer, review.securableId);
  return ({ securableId }) => whole || seesItemsOn(viewer, securableId);
}

/** Gives a row as it stands now; null if the viewer may not see it. */
export function itemSeer(viewer: Viewer, review: ReviewRow, waiting: Waiting): (row: Outline) => Item | null {
  const sees = sightOf(viewer, review);
  return (row) => (sees(row) ? itemOf(viewer, review, waiting, row) : null);
}

/** In the order given. `NOT_FOUND` for hidden and absent alike. */
export async function findItems(
  viewer: Viewer,
  db: Db,
  review: ReviewRow,
  grantIds: readonly number[],
): Promise<Item<ItemRow>[]> {
  const rows = await inBatches(grantIds, (batch) =>
    db.reviewItem.findMany({ where: { reviewId: review.id, grantId: { in: batch } } }),
  );
  const seen = new Map(rows.filter(sightOf(viewer, review)).map((row) => [row.grantId, row]));
  const waiting = await waitingIn(viewer, db, review);
  return grantIds.map((grantId) =>
    itemOf(
      viewer,
      review,
      waiting,
      seen.get(grantId) ?? fail('NOT_FOUND', `This review has no item ${grantId} that you can see.`),
    ),
  );
}

/** The one way to write to items, since it counts the edit for `outlinesOf`. Gives how many rows it changed. */
export async function updateItems(
  tx: Db,
  grantIds: readonly number[],
  where: Prisma.ReviewItemWhereInput & { reviewId: string },
  data: Prisma.ReviewItemUpdateManyMutationInput,
): Promise<number> {
  if (grantIds.length === 0) return 0;
  const { edits } = await tx.review.update({ where: { id: where.reviewId }, data: { edits: { increment: 1 } } });
  const results = await inBatches(grantIds, async (batch) => [
    await tx.reviewItem.updateMany({ where: { ...where, grantId: { in: batch } }, data: { ...data, editedIn: edits } }),
  ]);
  return results.reduce((sum, { count }) => sum + count, 0);
}
