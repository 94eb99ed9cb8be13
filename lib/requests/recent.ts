import { z } from 'zod';
import { fromAnywhere } from '@/lib/evaluator/approval';
import type { Reader } from '@/lib/gate/gate';
import { objectFields } from '@/lib/questions/fields';
import { DAY } from '@/lib/time';
import { LAPSE_DAYS, loadCases, type Case, type RequestStatus } from './case';
import { requestOf, statusFor, type AccessRequest } from './view';

const ANSWERED_DAYS = 7;
const SHOWN = 5;

/** With `kind` and `name`, only those for that object. */
export const recentRequestsInput = z.strictObject({ kind: objectFields.kind.optional(), name: objectFields.name });

/** The caller's own requests, newest first: those that are open, and those that were answered in the last week. */
export async function recentCases(reader: Reader, securableId?: number): Promise<Record<'open' | 'answered', Case[]>> {
  const viewer = fromAnywhere(reader.viewer);
  const { db } = reader.store;
  const since = viewer.context.now - ANSWERED_DAYS * DAY;
  const rows = await db.accessRequest.findMany({
    where: {
      requesterId: viewer.principal.id,
      securableId,
      OR: [{ createdAt: { gt: since - LAPSE_DAYS * DAY } }, { status: 'waiting' }],
    },
    orderBy: [{ createdAt: 'desc' }, { id: 'asc' }],
  });
  const cases = await loadCases(db, reader.state, rows);
  // Never by the stored status, which would tell a requester who asked by name of a denial.
  const having = (...statuses: RequestStatus[]): Case[] =>
    cases.filter((found) => statuses.includes(statusFor(viewer, found)));
  return {
    open: having('pending', 'waiting'),
    answered: having('approved', 'denied').filter(({ row }) => Number(row.decidedAt) > since),
  };
}

/** The first few of them, the open ones first. */
export async function recentRequests(
  reader: Reader,
  { kind, name }: z.output<typeof recentRequestsInput>,
): Promise<{ total: number; items: AccessRequest[] }> {
  const object = kind === undefined ? undefined : reader.viewer.find({ kind, name });
  const { open, answered } = await recentCases(reader, object?.id);
  const cases = [...open, ...answered];
  const viewer = fromAnywhere(reader.viewer);
  return { total: cases.length, items: cases.slice(0, SHOWN).map((found) => requestOf(viewer, found)) };
}
