import { z } from 'zod';
import type { Refusal } from '@/lib/evaluator/authority';
import type { ObjectRef } from '@/lib/evaluator/names';
import { compareText } from '@/lib/evaluator/order';
import { refusalToRunReview, seesWholeReview } from '@/lib/evaluator/reviewing';
import type { Viewer } from '@/lib/evaluator/viewer';
import { forEachPaced } from '@/lib/findings/run';
import type { Reader } from '@/lib/gate/gate';
import { pageFields, pageOf, sortKey, type Page } from '@/lib/paging';
import { timeOf } from '@/lib/requests/case';
import type { Db } from '@/lib/store/db';
import { itemSeer, waitingIn, type Item } from './items';
import { outlinesOf, type Outline } from './outlines';
import { CLOSED, findReview, objectOf, seesReview, type reviewIdInput, type ReviewRow } from './review';
import { standingOf, standingsOf, type Standing } from './standings';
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

type Tally = Pick<Review, 'counts' | 'applicable'>;

/** By the review and its count of edits. A closed review is the same for all who see the whole of it. */
const closedTallies = new Map<string, Tally>();

function emptyTally(): Tally {
  return { counts: Object.fromEntries(ITEM_FILTERS.map((filter) => [filter, 0])) as Tally['counts'], applicable: 0 };
}

function count(tally: Tally, standing: Standing): void {
  for (const filter of standing.filters) tally.counts[filter]++;
  if (standing.isApplicable) tally.applicable++;
}

/** For a write, which judges every item afresh. `visit` is given each that the viewer may see. */
export async function summarise(
  viewer: Viewer,
  db: Db,
  review: ReviewRow,
  visit: (item: Item) => void,
): Promise<Review> {
  const tally = emptyTally();
  const see = itemSeer(viewer, review, await waitingIn(viewer, db, review));
  await forEachPaced(await outlinesOf(db, review), (row) => {
    const item = see(row);
    if (!item) return;
    count(tally, standingOf(viewer, item));
    visit(item);
  });
  return reviewOf(viewer, review, tally);
}

/** `visit` is given each row that the viewer may see, with the filters that it falls under. */
export async function readSummary(
  reader: Reader,
  review: ReviewRow,
  visit?: (row: Outline, filters: readonly ItemFilter[]) => void,
): Promise<Review> {
  const { viewer } = reader;
  const key = review.closedAt !== null && seesWholeReview(viewer, review.securableId) && `${review.id} ${review.edits}`;
  const known = key && !visit && closedTallies.get(key);
  if (known) return reviewOf(viewer, review, known);
  const tally = emptyTally();
  const { rows, standings } = await standingsOf(reader, review);
  await forEachPaced(rows, (row) => {
    const standing = standings[row.position];
    if (!standing) return;
    count(tally, standing);
    visit?.(row, standing.filters);
  });
  if (key) closedTallies.set(key, tally);
  return reviewOf(viewer, review, tally);
}

function reviewOf(viewer: Viewer, review: ReviewRow, { counts, applicable }: Tally): Review {
  const { state, context } = viewer;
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

export async function getReview(reader: Reader, { id }: z.output<typeof reviewIdInput>): Promise<Review> {
  return readSummary(reader, await findReview(reader.viewer, reader.store.db, id));
}

export const reviewsInput = z.strictObject(pageFields);

export interface Reviews extends Page<Review> {
  limited: boolean;
  refusals: { start: Refusal };
}

function openThenNewest({ closedAt, startedAt, id }: ReviewRow): string {
  return sortKey(closedAt === null ? '0' : '1', String(Number.MAX_SAFE_INTEGER - Number(startedAt)), id);
}

export async function listReviews(reader: Reader, input: z.output<typeof reviewsInput>): Promise<Reviews> {
  const { viewer, store } = reader;
  const seen: ReviewRow[] = [];
  for (const review of await store.db.review.findMany())
    if (await seesReview(viewer, store.db, review)) seen.push(review);
  seen.sort((a, b) => compareText(openThenNewest(a), openThenNewest(b)));
  const page = pageOf(seen, input, openThenNewest, (review) => review);
  const items: Review[] = [];
  for (const review of page.items) items.push(await readSummary(reader, review));
  return { ...page, items, limited: !viewer.hasFullView, refusals: { start: refusalToRunReview(viewer) } };
}
