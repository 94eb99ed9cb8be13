import { contextOf, type Context } from '@/lib/evaluator/context';
import { minuteOf } from '@/lib/evaluator/words';
import { OPEN } from '@/lib/gate/parts';
import { inBatches } from '@/lib/store/batches';
import type { Prisma } from '@/lib/store/db';
import type { Store } from '@/lib/store/store';
import { lapseTime, loadCases, progressOf, statusOf, timeOf, type Case } from './case';
import { endExpiredGrants } from './expiry';
import { concludeRequest } from './landing';
import { sendNotices, toDeciders, toRequester, type Notice } from './notices';
import { nextChase } from './schedule';
import { GONE, LAPSED } from './view';

const OVERDUE_CHECK_MS = 60_000;

/**
 * Writes down what time has done, and tells people. No answer depends on its having run, and any number of servers
 * may run it at once.
 */
export async function sweep(store: Store): Promise<void> {
  await endExpiredGrants(store);
  await concludeOverruled(store);
  await attendToRequests(store);
}

/** A later change can cancel the grants that a request was waiting for. */
async function concludeOverruled(store: Store): Promise<void> {
  const { db } = store;
  const waiting = await db.accessRequest.findMany({ where: { status: 'waiting' }, select: { id: true } });
  const intents = await inBatches(waiting, (batch) =>
    db.intent.findMany({
      where: { requestId: { in: batch.map(({ id }) => id) }, door: { not: 'expiry' }, parts: { none: OPEN } },
    }),
  );
  for (const { requestId } of intents) {
    await store.read((state) =>
      store.transaction((tx) => concludeRequest(tx, contextOf(state, store.now()), requestId as string)),
    );
  }
}

interface Step {
  update: Prisma.AccessRequestUpdateManyMutationInput;
  notices: Notice[];
}

function attendToRequests(store: Store): Promise<void> {
  return store.read(async (state) => {
    const context = contextOf(state, store.now());
    const rows = await store.db.accessRequest.findMany({
      where: { OR: [{ status: 'pending' }, { dueAt: { lte: context.now } }] },
    });
    // One that was saved after this state was read may name what is not in it yet.
    const known = rows.filter(
      (row) => Math.max(row.securableId ?? 0, row.beneficiaryId, row.requesterId, row.groupId ?? 0) <= state.lastId,
    );
    for (const found of await loadCases(store.db, state, known)) {
      const step = stepFor(context, found);
      if (!step) continue;
      const { id, version, dueAt, status } = found.row;
      await store.transaction(async (tx) => {
        // Closing it must make a racing decision lose; a reminder must not.
        const data = { ...step.update, ...(step.update.status !== undefined && { version: version + 1 }) };
        const { count } = await tx.accessRequest.updateMany({ where: { id, version, dueAt, status }, data });
        if (count > 0) await sendNotices(tx, found.row, context.now, step.notices);
      });
    }
  });
}

function stepFor(context: Context, found: Case): Step | null {
  const { now } = context;
  const { row, wish } = found;
  const status = statusOf(found, now);
  if (row.status === 'pending' && status === 'cancelled') {
    const notices = toRequester(context, 'closed', found, GONE);
    return {
      update: { status, decidedAt: now, decisionNote: GONE, dueAt: notices.length > 0 ? null : lapseTime(row) },
      notices,
    };
  }
  if (row.dueAt === null || row.dueAt > now) return null;
  if (row.status === 'approved') return endingStep(context, found);
  if (lapseTime(row) <= now) {
    const closing = row.status === 'pending' && { status: 'expired', decidedAt: lapseTime(row), decisionNote: LAPSED };
    return { update: { ...closing, dueAt: null }, notices: toRequester(context, 'lapsed', found, LAPSED, true) };
  }
  const isChased = wish && status === 'pending';
  return {
    update: { dueAt: nextChase(row, now) },
    notices: isChased
      ? [toDeciders(context, 'chased', found, wish, progressOf(context, wish, timeOf(row.until), found))]
      : [],
  };
}

function endingStep(context: Context, found: Case): Step {
  const { row } = found;
  const until = Number(row.until);
  const when = minuteOf(until);
  const isStillHeld = context.state.grantsTo.at(row.beneficiaryId).some(({ requestId }) => requestId === row.id);
  // On a mirror it has not ended until upstream has dropped it.
  if (until <= context.now && isStillHeld && context.state.upstream)
    return { update: { dueAt: context.now + OVERDUE_CHECK_MS }, notices: [] };
  if (until <= context.now)
    return {
      update: { status: 'expired', dueAt: null },
      notices: toRequester(context, 'ended', found, `It ended at ${when}.`),
    };
  const notices = isStillHeld
    ? toRequester(context, 'ending', found, `It ends at ${when}. To keep it, ask to extend it.`)
    : [];
  return { update: { dueAt: until }, notices };
}
