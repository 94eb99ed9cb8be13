import { z } from 'zod';
import { namesIn, type Person } from '@/lib/access/tally';
import type { Refusal } from '@/lib/evaluator/authority';
import { caveatsForGrantee, type Caveat } from '@/lib/evaluator/caveats';
import type { Crowd } from '@/lib/evaluator/census';
import { fail } from '@/lib/evaluator/errors';
import { caveatsOfMirrorAt } from '@/lib/evaluator/gaps';
import { memo } from '@/lib/evaluator/memo';
import { fullName, type ObjectRef } from '@/lib/evaluator/names';
import { Reviewers } from '@/lib/evaluator/reviewing';
import type { State } from '@/lib/evaluator/state/state';
import type { Viewer } from '@/lib/evaluator/viewer';
import { forEachPaced } from '@/lib/findings/run';
import type { Reader } from '@/lib/gate/gate';
import { decodeJsonCursor, encodeCursor, filterField, pageFields, pageOf, pageSize, type Page } from '@/lib/paging';
import { question, timeCell } from '@/lib/questions/question';
import { timeOf } from '@/lib/requests/case';
import { findItems, refusalToDecide, type Item, type ItemRow } from './items';
import type { Outline } from './outlines';
import { findReview, objectOf, reviewIdInput } from './review';
import { ITEM_FILTERS, type ItemStatus, type ReviewDecision } from './statuses';
import { readSummary, type Review } from './summary';

const MAX_NAMED = 3;

export const grantIdField = z.int32();

/** How many, and the first by name. */
export interface Some {
  total: number;
  names: string[];
}

export interface ReviewItem extends ObjectRef {
  grantId: number;
  /** The object's full name when the review started. */
  nameAtStart: string;
  dropped: boolean;
  grantee: { kind: string; name: string };
  privilege: string;
  until: number | null;
  status: ItemStatus;
  decision: ReviewDecision | null;
  decidedBy: string | null;
  decidedAt: number | null;
  note: string | null;
  /** The revision in which the review revoked it. */
  revision: number | null;
  /** The active people who have the grant now. Null once there is nothing left to decide. */
  reaches: Some | null;
  caveats: Caveat[];
  /** While it is pending, who is asked. With a total of 0, nobody could review it. */
  reviewers: Some | null;
  /** Why the caller may not decide it. */
  refusal: Refusal;
}

interface ReviewItems extends Page<ReviewItem> {
  review: Review;
}

const itemsInput = reviewIdInput.extend({
  show: z.enum(ITEM_FILTERS).default('all'),
  /** Part of the name of the object or the grantee. */
  filter: filterField,
  ...pageFields,
});

function granteeNameOf(state: State, row: Outline): string {
  return state.principals.get(row.granteeId)?.name ?? row.granteeName;
}

function mentions(state: State, row: Outline, text: string): boolean {
  const object = state.securables.get(row.securableId);
  const name = object ? fullName(state, object) : row.objectName;
  return name.includes(text) || granteeNameOf(state, row).toLowerCase().includes(text);
}

function describer(viewer: Viewer): (item: Item<ItemRow>) => ReviewItem {
  const { state } = viewer;
  const reviewers = new Reviewers(viewer.context);
  const reaches = new Map<number, Some>();
  const some = (crowd: Crowd): Some => ({ total: crowd.size(), names: namesIn(reviewers.roster, crowd, 0, MAX_NAMED) });
  return (item) => {
    const { row, status, live } = item;
    const isAsking = live && status === 'pending';
    return {
      grantId: row.grantId,
      ...objectOf(state, row),
      nameAtStart: row.objectName,
      dropped: !state.securables.get(row.securableId),
      grantee: { kind: row.granteeKind, name: granteeNameOf(state, row) },
      privilege: row.privilege,
      until: timeOf(row.expiresAt),
      status,
      decision: row.decision as ReviewDecision | null,
      decidedBy: row.deciderName,
      decidedAt: timeOf(row.decidedAt),
      note: row.note,
      revision: row.revokedIn,
      reaches: live && memo(reaches, row.granteeId, () => some(reviewers.reachedBy(live.grantee))),
      caveats: live ? [...caveatsForGrantee(state, row.granteeId), ...caveatsOfMirrorAt(state, live.object)] : [],
      reviewers: isAsking ? some(reviewers.askedAbout(live.object, live.grantee)) : null,
      refusal: refusalToDecide(viewer, item),
    };
  };
}

async function listItems(reader: Reader, input: z.output<typeof itemsInput>): Promise<ReviewItems> {
  const { viewer, state, store } = reader;
  const row = await findReview(viewer, store.db, input.id);
  const text = input.filter?.trim().toLowerCase();
  // A grant's id, since a position would tell how many hidden items lie before it.
  let after = input.cursor ? decodeJsonCursor(input.cursor, grantIdField) : null;
  const rest: number[] = [];
  let total = 0;
  const review = await readSummary(reader, row, (outline, filters) => {
    if (filters.includes(input.show) && (!text || mentions(state, outline, text))) {
      total++;
      if (after === null) rest.push(outline.grantId);
    }
    if (outline.grantId === after) after = null;
  });
  if (after !== null) fail('INVALID', 'The cursor names no item that you can see. Start from the first page.');

  const shown = rest.slice(0, pageSize(input));
  const describe = describer(viewer);
  const items: ReviewItem[] = [];
  await forEachPaced(await findItems(viewer, store.db, row, shown), (item) => items.push(describe(item)));
  return { review, total, items, next: rest.length > shown.length ? encodeCursor(String(shown.at(-1))) : null };
}

export const reviewItemsQuestion = question({
  input: itemsInput,
  run: listItems,
  table: ({ review, items }) => ({
    columns: [
      ...['review', 'grant_id', 'kind', 'name', 'name_at_start', 'grantee', 'grantee_kind', 'privilege', 'until'],
      ...['status', 'decision', 'decided_by', 'decided_at', 'note', 'revoked_in_revision'],
    ],
    rows: items.map((item) => [
      ...[review.id, item.grantId, item.kind, item.name, item.nameAtStart, item.grantee.name, item.grantee.kind],
      ...[item.privilege, timeCell(item.until), item.status, item.decision, item.decidedBy, timeCell(item.decidedAt)],
      ...[item.note, item.revision],
    ]),
  }),
});

const reachedInput = reviewIdInput.extend({
  grantId: z.coerce.number<number | string>().pipe(grantIdField),
  ...pageFields,
});

/** Everyone whom one item's grant reaches now. */
async function listReached({ viewer, store }: Reader, input: z.output<typeof reachedInput>): Promise<Page<Person>> {
  const [item] = await findItems(viewer, store.db, await findReview(viewer, store.db, input.id), [input.grantId]);
  const reviewers = new Reviewers(viewer.context);
  const people = item?.live ? reviewers.peopleIn(reviewers.reachedBy(item.live.grantee)) : [];
  return pageOf(
    people,
    input,
    ({ name }) => name,
    ({ name, kind }) => ({ name, kind }),
  );
}

export const reviewReachedQuestion = question({
  input: reachedInput,
  run: listReached,
  table: ({ items }) => ({ columns: ['name', 'kind'], rows: items.map(({ name, kind }) => [name, kind]) }),
});
