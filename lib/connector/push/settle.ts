import type { Draft } from '@/lib/commands/draft';
import type { Door } from '@/lib/commands/metastore';
import { contextOf } from '@/lib/evaluator/context';
import { fail, isGrantlineError } from '@/lib/evaluator/errors';
import { memo } from '@/lib/evaluator/memo';
import type { State } from '@/lib/evaluator/state/state';
import { cancelParts, isPushed, OPEN, stepOf, type IntentRow, type PartRow } from '@/lib/gate/parts';
import { concludeRequest } from '@/lib/requests/landing';
import { updateItems } from '@/lib/reviews/items';
import { inBatches } from '@/lib/store/batches';
import type { Db } from '@/lib/store/db';
import type { Store } from '@/lib/store/store';
import { isSeenHeld, overtakenAmong, type Observed } from './observed';
import { grantsBehind, grantsRemovedBy, isMirrored, isPossible, takeStep } from './steps';
import { settleStrays } from './strays';

export interface Settled {
  /** How many parts landed or lapsed. */
  closed: number;
  /** Those that recorded them. */
  revisions: number[];
}

const LAPSES = {
  gone: 'Its object or its principal no longer exists.',
  ended: 'Its end passed before upstream had it.',
};
type Fate = 'landed' | keyof typeof LAPSES;

interface Closing {
  draft: Draft;
  fates: Map<Fate, number[]>;
  removedGrantIds: number[];
}

/** Records the open parts that upstream now shows: a revision for each intent, in the name of whoever decided it. */
export async function settle(store: Store, observed: Observed): Promise<Settled> {
  const settled: Settled = { closed: 0, revisions: await settleStrays(store, observed) };
  const where = { ...OPEN, ...(observed.objectIds && { securableId: { in: [...observed.objectIds] } }) };
  // One landing can let an earlier part land, as an extension does the expiry of the grant that it extends.
  for (let isMoving = true; isMoving;) {
    isMoving = false;
    const intentIds = await store.read(async (state) => {
      const open = await store.db.intentPart.findMany({ where, orderBy: { id: 'asc' } });
      return new Set(open.filter((part) => fateOf(state, part, observed)).map(({ intentId }) => intentId));
    });
    for (const intent of await inBatches([...intentIds], (ids) =>
      store.db.intent.findMany({ where: { id: { in: ids } }, orderBy: { createdAt: 'asc' } }),
    )) {
      const findParts = (): Promise<PartRow[]> =>
        store.db.intentPart.findMany({ where: { ...where, intentId: intent.id }, orderBy: { id: 'asc' } });
      if (await settleIntent(store, intent, findParts, observed, settled)) isMoving = true;
    }
  }
  return settled;
}

/** Null while it stays open. */
function fateOf(state: State, part: PartRow, observed: Observed): Fate | null {
  const step = stepOf(part);
  const { action, securableId, principalId, expiresAt } = step;
  if (!isPossible(state, step)) return Math.max(securableId, principalId) <= state.lastId ? 'gone' : null;
  const isHeld = isSeenHeld(state, step, observed);
  const mayBeOurs = part.sent || !(observed.writing || part.intentId === observed.unsentIntentId);
  if (expiresAt !== null && expiresAt <= observed.at && (isHeld === false || !mayBeOurs)) return 'ended';
  if (isHeld === undefined || !mayBeOurs) return null;
  if (action !== 'revoke') return isHeld ? 'landed' : null;
  const removed = grantsRemovedBy(state, step);
  const isKeptByOthers = step.grantId !== null && (removed.length === 0 || grantsBehind(state, step).length > 1);
  return !isHeld || isKeptByOthers ? 'landed' : null;
}

/** A part that overruled another asks for what the mirror has anyway, and a reading from before it proves nothing. */
function isTooEarly(state: State, intent: IntentRow, part: PartRow, { at }: Observed): boolean {
  return !isPushed(part) && intent.createdAt > at && isMirrored(state, stepOf(part)) === (part.action !== 'revoke');
}

/** Gives whether there is cause to look again. */
async function settleIntent(
  store: Store,
  intent: IntentRow,
  findParts: () => Promise<PartRow[]>,
  observed: Observed,
  settled: Settled,
): Promise<boolean> {
  const { actorId, door, reason, requestId } = intent;
  const author = { principalId: actorId, door: door as Door, reason: reason ?? undefined };
  const plan = async (draft: Draft): Promise<Closing> => {
    const parts = await findParts();
    const stale = await overtakenAmong(store.db, parts, observed.revision, settled.revisions);
    const closing: Closing = { draft, fates: new Map(), removedGrantIds: [] };
    // Revokes last, since a grant that replaces another lets that one go without upstream doing anything.
    for (const part of parts.sort((a, b) => Number(a.action === 'revoke') - Number(b.action === 'revoke'))) {
      const fate = fateOf(draft.state, part, observed);
      if (!fate || (fate !== 'gone' && stale.has(part.securableId))) continue;
      if (fate === 'landed' && isTooEarly(draft.before, intent, part, observed)) continue;
      memo(closing.fates, fate, () => []).push(part.id);
      if (fate !== 'landed') continue;
      closing.removedGrantIds.push(...grantsRemovedBy(draft.state, stepOf(part)).map(({ id }) => id));
      takeStep(draft, stepOf(part), requestId);
    }
    return closing;
  };
  try {
    const { result, revision, changes } = await store.write({ ...author, requestId: requestId ?? undefined }, plan, {
      pastMirrorRule: 'sync',
      alongside: (tx, saved) => close(tx, intent, saved.result, saved.revision),
    });
    if (changes.length > 0) settled.revisions.push(revision);
    settled.closed += [...result.fates.values()].flat().length;
    return result.fates.size > 0;
  } catch (error) {
    if (isGrantlineError(error) && error.code === 'CONFLICT') return true;
    throw error;
  }
}

async function close(tx: Db, intent: IntentRow, closing: Closing, head: number): Promise<void> {
  const { draft, fates, removedGrantIds } = closing;
  const revision = head > draft.before.revision ? head : null;
  const done = { status: 'done', closedAt: draft.now, revision, note: null, dueAt: null };
  for (const [fate, partIds] of fates) {
    await inBatches(partIds, async (ids) => {
      const where = { id: { in: ids }, ...OPEN };
      // Upstream was seen without it, so it is no stray.
      if (fate !== 'landed') await tx.intentPart.updateMany({ where, data: { sent: false } });
      const count =
        fate === 'landed'
          ? (await tx.intentPart.updateMany({ where, data: done })).count
          : await cancelParts(tx, where, LAPSES[fate], draft.now);
      // Cancelling takes no revision, so one made on another server since the plan would go unnoticed.
      return count === ids.length ? [] : fail('CONFLICT', 'A part has just been closed.');
    });
  }
  const { requestId, reviewId } = intent;
  if (requestId !== null) await concludeRequest(tx, contextOf(draft.state, draft.now), requestId);
  if (reviewId !== null) await updateItems(tx, removedGrantIds, { reviewId }, { revokedIn: revision });
}
