import { memo } from '@/lib/evaluator/memo';
import type { Viewer } from '@/lib/evaluator/viewer';
import { forEachPaced } from '@/lib/findings/run';
import type { Reader } from '@/lib/gate/gate';
import { nextEndOfAGrant } from '@/lib/store/grant-ends';
import type { Store } from '@/lib/store/store';
import { isApplicable, itemSeer, refusalToDecide, waitingIn, type Item } from './items';
import { outlinesOf, type Outline } from './outlines';
import type { ReviewRow } from './review';
import type { ItemFilter } from './statuses';

/** For the last few who looked at a review. */
const MAX_KEPT = 8;

/** What an item counts as for one viewer. */
export interface Standing {
  readonly filters: readonly ItemFilter[];
  readonly isApplicable: boolean;
}

export interface Standings {
  readonly rows: readonly Outline[];
  /** One for each row; null where the viewer may not see it. */
  readonly standings: readonly (Standing | null)[];
}

interface Kept extends Standings {
  /** All that they depend on, besides the rows and the time. */
  readonly basis: string;
  readonly since: number;
  readonly until: number;
}

/** There are only a few, which all items share. */
const distinct = new Map<string, Standing>();
const kept = new WeakMap<Store, Map<string, Kept>>();

export function standingOf(viewer: Viewer, item: Item): Standing {
  const isMine = item.status === 'pending' && refusalToDecide(viewer, item) === null;
  const applies = isApplicable(viewer, item);
  return memo(distinct, isMine ? 'mine' : applies ? 'applicable' : item.status, () => ({
    filters: isMine ? ['all', item.status, 'mine'] : ['all', item.status],
    isApplicable: applies,
  }));
}

/** A decision takes no revision, so someone who works through a review has only the edited rows judged again. */
export async function standingsOf({ viewer, state, store }: Reader, review: ReviewRow): Promise<Standings> {
  const { principal, seesAll, context } = viewer;
  const waiting = await waitingIn(viewer, store.db, review);
  const basis = JSON.stringify([state.revision, review.closedAt === null, ...waiting]);
  const key = JSON.stringify([review.id, principal, seesAll, context.workspace?.id]);
  const all = kept.get(store) ?? new Map<string, Kept>();
  kept.set(store, all);
  const found = all.get(key);
  const last = found?.basis === basis && found.since <= context.now && context.now < found.until ? found : undefined;

  const rows = await outlinesOf(store.db, review);
  const see = itemSeer(viewer, review, waiting);
  const standings: (Standing | null)[] = [];
  await forEachPaced(rows, (row) => {
    const item = last?.rows[row.position] === row ? undefined : see(row);
    standings.push(item === undefined ? (last?.standings[row.position] ?? null) : item && standingOf(viewer, item));
  });

  const until = last?.until ?? (await nextEndOfAGrant(store.db, context.now));
  all.delete(key);
  all.set(key, { rows, standings, basis, since: context.now, until });
  for (const old of [...all.keys()].slice(0, -MAX_KEPT)) all.delete(old);
  return { rows, standings };
}
