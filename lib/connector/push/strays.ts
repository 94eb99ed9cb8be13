import type { Door } from '@/lib/commands/metastore';
import { isPushed, OPEN, stepOf } from '@/lib/gate/parts';
import type { Db } from '@/lib/store/db';
import type { Store } from '@/lib/store/store';
import type { FullPart } from './list';
import { isSeenHeld, overtakenAmong, type Observed } from './observed';
import { isMirrored, isPossible, takeStep } from './steps';

/** How long after a try or a cancellation the grant may still turn up. */
const GRACE_MS = 30_000;

/**
 * Sees to the timed grants that were sent or handed over, and have not been recorded. One that landed and was cancelled
 * unseen must not stand for good, and one that never landed must not be confused with a later grant by another hand.
 * Gives the revisions that it wrote.
 */
export async function settleStrays(store: Store, observed: Observed): Promise<number[]> {
  const parts = await store.db.intentPart.findMany({
    where: {
      status: { in: [...OPEN.status.in, 'cancelled'] },
      sent: true,
      expiresAt: { not: null },
      ...(observed.objectIds && { securableId: { in: [...observed.objectIds] } }),
    },
    include: { intent: true },
    orderBy: { id: 'asc' },
  });
  const revisions: number[] = [];
  for (const part of parts) {
    const step = stepOf(part);
    const isCancelled = part.status === 'cancelled';
    const isHeld = await store.read((state) => isPossible(state, step) && isSeenHeld(state, step, observed));
    const lastChance = Math.max(Number(part.leasedUntil), Number(part.closedAt)) + GRACE_MS;
    if (isHeld && isCancelled) await recordAsEnded(store, part, observed, revisions);
    else if (isHeld === false && (isCancelled || isPushed(part)) && observed.at > lastChance) {
      await store.transaction((tx) => disown(tx, part));
    }
  }
  return revisions;
}

/** Unless it has been tried again since it was read. */
function disown(tx: Db, { id, leasedUntil }: FullPart): Promise<unknown> {
  return tx.intentPart.updateMany({ where: { id, leasedUntil }, data: { sent: false } });
}

/** It ends when it was cancelled, and so gets an expiry like any other. */
async function recordAsEnded(store: Store, part: FullPart, observed: Observed, revisions: number[]): Promise<void> {
  const { actorId, door, requestId } = part.intent;
  const step = { ...stepOf(part), expiresAt: Math.min(Number(part.expiresAt), Number(part.closedAt)) };
  const reason = 'It reached the connected metastore though it was cancelled';
  const { revision, changes } = await store.write(
    { principalId: actorId, door: door as Door, reason, requestId: requestId ?? undefined },
    async (draft) => {
      if ((await overtakenAmong(store.db, [part], observed.revision, revisions)).size > 0) return false;
      if (isPossible(draft.state, step) && !isMirrored(draft.state, step)) takeStep(draft, step, requestId);
      return true;
    },
    { pastMirrorRule: 'sync', alongside: async (tx, { result: isRecorded }) => isRecorded && disown(tx, part) },
  );
  if (changes.length > 0) revisions.push(revision);
}
