import { z } from 'zod';
import { refusalToRevoke, type Refusal } from '@/lib/evaluator/authority';
import type { ObjectRef } from '@/lib/evaluator/names';
import { compareText } from '@/lib/evaluator/order';
import { refusalToRunReview, seesWholeReview } from '@/lib/evaluator/reviewing';
import type { Viewer } from '@/lib/evaluator/viewer';
import type { Reader } from '@/lib/gate/gate';
import { pageFields, pageOf, sortKey, type Page } from '@/lib/paging';
import { timeOf } from '@/lib/requests/case';
import type { Db } from '@/lib/store/db';
import { forEachItem, refusalToDecide, type Item } from './items';
import { CLOSED, findReview, objectOf, seesReview, type reviewIdInput, type ReviewRow } from './review';
import { ITEM_FILTERS, type ItemFilter } from './statuses';

export interface Review extends ObjectRef {
  id: string;
  status: 'open' | 'overdue' | 'closed';
  /** Its object has been dropped. */
  dropped: boolean;
  startedAt: number;
  startedBy: string;
  due: number;
  closedAt: number | null;
  closedBy: string | null;
  /** Of the items that the caller sees. */
  counts: Record<ItemFilter, number>;
  /** How many of those that are `revoking` the caller may apply. */
  applicable: number;
  /** Only the items on objects whose metadata the caller may read are covered. */
  limited: boolean;
  refusals: Record<'apply' | 'close', Refusal>;
}

export function isApplicable(viewer: Viewer, { status, live }: Item): boolean {
  return status === 'revoking' && live !== null && refusalToRevoke(viewer, live.object) === null;
}

/** `visit` is given each item, with the filters that it falls under. */
export async function summarise(
  viewer: Viewer,
  db: Db,
  review: ReviewRow,
  visit?: (item: Item, filters: readonly ItemFilter[]) => void,
): Promise<Review> {
  const { state, context } = viewer;
  const counts = Object.fromEntries(ITEM_FILTERS.map((filter) => [filter, 0])) as Review['counts'];
  let applicable = 0;
  await forEachItem(viewer, db, review, (item) => {
    const filters: ItemFilter[] = ['all', item.status];
    if (item.status === 'pending' && refusalToDecide(viewer, item) === null) filters.push('mine');
    for (const filter of filters) counts[filter]++;
    if (isApplicable(viewer, item)) applicable++;
    visit?.(item, filters);
  });
  const closed = review.closedAt === null ? null : CLOSED;
  const unapplied = 'Some revokes are decided and not applied. Apply them, or keep those grants, before closing.';
  const unlanded = 'Some revokes still wait for the connected metastore.';
  return {
    id: review.id,
    ...objectOf(state, review),
    status: closed ? 'closed' : review.dueAt <= context.now ? 'overdue' : 'open',
    dropped: !state.securables.get(review.securableId),
    startedAt: Number(review.startedAt),
    startedBy: review.startedBy,
    due: Number(review.dueAt),
    closedAt: timeOf(review.closedAt),
    closedBy: review.closedBy,
    counts,
    applicable,
    limited: !seesWholeReview(viewer, review.securableId),
    refusals: {
      apply: closed ?? (applicable > 0 ? null : 'No revoke is waiting on an object that you manage.'),
      close:
        closed ??
        refusalToRunReview(viewer) ??
        (counts.revoking > 0 ? unapplied : counts.waiting > 0 ? unlanded : null),
    },
  };
}

export async function getReview({ viewer, store }: Reader, { id }: z.output<typeof reviewIdInput>): Promise<Review> {
  return summarise(viewer, store.db, await findReview(viewer, store.db, id));
}

export const reviewsInput = z.strictObject(pageFields);

export interface Reviews extends Page<Review> {
  limited: boolean;
  refusals: { start: Refusal };
}

function openThenNewest({ closedAt, startedAt, id }: ReviewRow): string {
  return sortKey(closedAt === null ? '0' : '1', String(Number.MAX_SAFE_INTEGER - Number(startedAt)), id);
}

export async function listReviews({ viewer, store }: Reader, input: z.output<typeof reviewsInput>): Promise<Reviews> {
  const seen: ReviewRow[] = [];
  for (const review of await store.db.review.findMany())
    if (await seesReview(viewer, store.db, review)) seen.push(review);
  seen.sort((a, b) => compareText(openThenNewest(a), openThenNewest(b)));
  const page = pageOf(seen, input, openThenNewest, (review) => review);
  const items: Review[] = [];
  for (const review of page.items) items.push(await summarise(viewer, store.db, review));
  return { ...page, items, limited: !viewer.hasFullView, refusals: { start: refusalToRunReview(viewer) } };
}
