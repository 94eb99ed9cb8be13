import { randomUUID } from 'node:crypto';
import type { Draft } from '@/lib/commands/draft';
import { OPEN } from '@/lib/gate/parts';
import { notify } from '@/lib/notifications/notify';
import { LEASE_MS, RETRY_DELAYS_MS } from '@/lib/notifications/outbox';
import type { Db } from '@/lib/store/db';
import type { Store } from '@/lib/store/store';
import { noteOnceRenamed, type FullPart } from './list';

const MAX_PARTS_AT_ONCE = 200;
/** After these, a part fails until someone retries it, and an expiry goes on at the last. */
const DELAYS_MS = RETRY_DELAYS_MS.slice(0, 3);

/** Parts of one intent on one object, which one process alone may send until the lease ends. */
export interface Claim {
  lease: string;
  securableId: number;
  parts: FullPart[];
}

export interface Setback {
  note: string;
  /** Trying again could succeed with nothing else changed. */
  isPassing: boolean;
  /** Upstream is known not to have carried it out. */
  isUndone?: boolean;
}

/** A write without changes, which no other write on any server comes between. */
async function inTurn<Result>(store: Store, work: (tx: Db, draft: Draft) => Promise<Result>): Promise<Result> {
  let outcome: Result | undefined;
  await store.write({ principalId: null, door: 'sync' }, (draft) => draft, {
    alongside: async (tx, { result }) => (outcome = await work(tx, result)),
  });
  return outcome as Result;
}

/** The oldest part that is due, with nothing waiting before it on its object or in its intent, and its object free. */
async function nextDue(db: Db, now: number): Promise<number | undefined> {
  const [row] = await db.$queryRaw<{ id: number | bigint }[]>`
    SELECT p."id" FROM "IntentPart" p
    WHERE p."status" IN ('waiting', 'failed') AND p."dueAt" <= ${BigInt(now)}
      AND NOT EXISTS (SELECT 1 FROM "IntentPart" e
        WHERE e."intentId" = p."intentId" AND e."status" = 'waiting' AND e."id" < p."id")
      AND NOT EXISTS (SELECT 1 FROM "IntentPart" e
        WHERE e."securableId" = p."securableId" AND e."status" = 'waiting' AND e."id" < p."id")
      AND p."securableId" NOT IN (SELECT "securableId" FROM "IntentPart" WHERE "leasedUntil" > ${BigInt(now)})
    ORDER BY p."id" LIMIT 1`;
  return row && Number(row.id);
}

/** The parts fall due again when the lease ends, so a crash only delays them. */
export async function claimNext(store: Store): Promise<Claim | null> {
  if ((await nextDue(store.db, store.now())) === undefined) return null;
  return inTurn(store, async (tx, { now }) => {
    const id = await nextDue(tx, now);
    if (id === undefined) return null;
    const { intentId, securableId, action } = await tx.intentPart.findUniqueOrThrow({ where: { id } });
    const following = await tx.intentPart.findMany({
      where: { intentId, id: { gte: id }, ...OPEN, dueAt: { lte: now } },
      include: { intent: true },
      orderBy: { id: 'asc' },
      // A transfer goes alone, since it changes who may do what follows.
      take: action === 'transfer' ? 1 : MAX_PARTS_AT_ONCE,
    });
    const end = following.findIndex(
      (part) => part.id > id && (part.securableId !== securableId || part.action === 'transfer'),
    );
    const parts = end < 0 ? following : following.slice(0, end);
    const lease = randomUUID();
    await tx.intentPart.updateMany({ where: among(parts), data: { lease, leasedUntil: now + LEASE_MS } });
    return { lease, securableId, parts };
  });
}

function among(parts: readonly { id: number }[]): { id: { in: number[] } } {
  return { id: { in: parts.map(({ id }) => id) } };
}

/** Those that are neither closed nor lost to another process. */
export function stillHeld(db: Db, { lease, parts }: Claim): Promise<FullPart[]> {
  return db.intentPart.findMany({
    where: { ...among(parts), lease, ...OPEN },
    include: { intent: true },
    orderBy: { id: 'asc' },
  });
}

/** Before sending, so that after a crash what upstream then holds is known as Grantline's. Gives what may be sent. */
export function markSent(store: Store, claim: Claim, parts: FullPart[]): Promise<FullPart[]> {
  return inTurn(store, async (tx) => {
    const held = await stillHeld(tx, { ...claim, parts });
    await tx.intentPart.updateMany({ where: among(held), data: { sent: true } });
    return held;
  });
}

/** Ends the lease. A part that is still open is tried again later, or fails, and then whoever decided it is told. */
export function release(store: Store, claim: Claim, setbackOf: (part: FullPart) => Setback): Promise<void> {
  return inTurn(store, async (tx, { state, now }) => {
    const failed: { part: FullPart; note: string }[] = [];
    for (const part of await stillHeld(tx, claim)) {
      const { note, isPassing, isUndone } = setbackOf(part);
      const isExpiry = part.intent.actorId === null;
      const delay = isExpiry
        ? (DELAYS_MS[part.attempts] ?? DELAYS_MS.at(-1))
        : isPassing
          ? DELAYS_MS[part.attempts]
          : undefined;
      // A failed part holds up no other, and an expiry may go on failing for good.
      const status = isExpiry || delay === undefined ? 'failed' : 'waiting';
      const dueAt = delay === undefined ? null : now + delay;
      const data = { status, note, dueAt, attempts: part.attempts + 1, sent: part.sent && !isUndone };
      await tx.intentPart.update({ where: { id: part.id }, data });
      if (status === 'failed' && part.status !== 'failed') failed.push({ part, note });
    }
    // The time stays, since only a reading from after it shows that a write did not land.
    await tx.intentPart.updateMany({
      where: { ...among(claim.parts), lease: claim.lease },
      data: { lease: null, leasedUntil: now },
    });

    const [first] = failed;
    if (!first) return;
    const { id, actorId } = first.part.intent;
    // Once for a change, however many of its objects fail.
    if ((await tx.intentPart.count({ where: { intentId: id, status: 'failed' } })) > failed.length) return;
    const actor = actorId === null ? undefined : state.principals.get(actorId);
    const message = {
      event: 'outbox.failed',
      at: now,
      title: `${actor ? 'Your change' : 'An expiry'} did not reach the connected metastore`,
      // An account admin need not see the object, which the cause may name.
      body: actor
        ? (noteOnceRenamed(state, first.part) ?? first.note)
        : 'The grant still counts. It is tried again until it is gone.',
      path: `/outbox?change=${id}`,
    };
    await notify(tx, message, { people: actor ? [actor] : actorId === null ? state.accountAdmins.values() : [] });
  });
}
