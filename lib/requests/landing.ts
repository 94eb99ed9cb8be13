import type { Context } from '@/lib/evaluator/context';
import { OPEN } from '@/lib/gate/parts';
import type { Db } from '@/lib/store/db';
import { loadCases, timeOf } from './case';
import { approvedNotices, sendNotices, toRequester } from './notices';
import { warningTime } from './schedule';

/** Closes a request that waited for upstream, once none of its grants is open any more, and tells its requester. */
export async function concludeRequest(tx: Db, context: Context, id: string): Promise<void> {
  const { state, now } = context;
  const where = { id, status: 'waiting' };
  const [found] = await loadCases(tx, state, await tx.accessRequest.findMany({ where }));
  if (!found) return;
  const parts = await tx.intentPart.findMany({ where: { intent: { requestId: id }, action: 'grant' } });
  if (parts.some(({ status }) => OPEN.status.in.includes(status))) return;

  const { row } = found;
  const until = timeOf(row.until);
  const lost = parts.find(({ status }) => status === 'cancelled');
  const note = `It was approved, and did not reach the metastore in full. ${lost?.note}`;
  const revision = Math.max(0, ...parts.map((part) => part.revision ?? 0)) || null;
  const outcome = lost
    ? { status: 'cancelled', cancelledAt: now, decisionNote: note }
    : { status: 'approved', revision, dueAt: warningTime(until, now) };
  const { count } = await tx.accessRequest.updateMany({ where, data: { ...outcome, version: { increment: 1 } } });
  if (count === 0) return;
  const notices = lost
    ? toRequester(context, 'closed', found, note)
    : approvedNotices(context, found, until, row.decisionNote);
  await sendNotices(tx, row, now, notices);
}
