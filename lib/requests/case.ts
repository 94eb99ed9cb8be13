import type { RequestPolicy } from '@/lib/commands/details';
import { decidersOf, partsOf, refusalToDecide, type Part, type Wish } from '@/lib/evaluator/approval';
import type { Context } from '@/lib/evaluator/context';
import type { Principal } from '@/lib/evaluator/facts';
import { memo } from '@/lib/evaluator/memo';
import type { Privilege } from '@/lib/evaluator/privileges';
import type { State } from '@/lib/evaluator/state/state';
import { Viewer } from '@/lib/evaluator/viewer';
import { inBatches } from '@/lib/store/batches';
import type { AccessRequestRow, Db, RequestApprovalRow } from '@/lib/store/db';
import { DAY } from '@/lib/time';
import { NO_POLICY, policyFor, readPolicies } from './policy';

export const LAPSE_DAYS = 14;

export type RequestStatus = 'pending' | 'waiting' | 'approved' | 'denied' | 'cancelled' | 'expired';

/** A stored request with all that deciding it depends on. */
export interface Case {
  row: AccessRequestRow;
  /** Null when something that it names does not exist, or no longer does. */
  wish: Wish | null;
  policy: RequestPolicy;
  approvals: RequestApprovalRow[];
}

export interface PartState {
  part: Part;
  /** Those whose approval still counts. */
  approvedBy: Principal[];
  /** How many more approvals it takes. */
  wanted: number;
}

export interface Progress {
  /** The earliest end that the requester, an approver or the policy has set. */
  until: number | null;
  parts: PartState[];
}

export function timeOf(stored: bigint | null): number | null {
  return stored === null ? null : Number(stored);
}

export function privilegesOf(row: AccessRequestRow): Privilege[] {
  return JSON.parse(row.privileges) as Privilege[];
}

function wishOf(state: State, row: AccessRequestRow): Wish | null {
  const object = row.securableId === null ? undefined : state.securables.get(row.securableId);
  const [requester, beneficiary] = [row.requesterId, row.beneficiaryId].map((id) => state.principals.get(id));
  const group = row.groupId === null ? null : state.principals.get(row.groupId);
  return object && requester && beneficiary && group !== undefined
    ? { object, requester, beneficiary, group, privileges: privilegesOf(row) }
    : null;
}

export async function loadCases(db: Db, state: State, rows: readonly AccessRequestRow[]): Promise<Case[]> {
  const wishes = rows.map((row) => wishOf(state, row));
  const policies = await readPolicies(
    db,
    state,
    wishes.flatMap((wish) => wish?.object ?? []),
  );
  const approvals = new Map<string, RequestApprovalRow[]>();
  const ids = rows.map(({ id }) => id);
  for (const approval of await inBatches(ids, (batch) =>
    db.requestApproval.findMany({ where: { requestId: { in: batch } } }),
  )) {
    memo(approvals, approval.requestId, () => []).push(approval);
  }
  return rows.map((row, at) => {
    const wish = wishes[at] ?? null;
    return {
      row,
      wish,
      policy: wish ? policyFor(state, policies, wish.object) : NO_POLICY,
      approvals: approvals.get(row.id) ?? [],
    };
  });
}

export function lapseTime(row: Pick<AccessRequestRow, 'createdAt' | 'until'>): number {
  return Math.min(Number(row.createdAt) + LAPSE_DAYS * DAY, timeOf(row.until) ?? Infinity);
}

/** A request ends when its time is up or its subject is gone, whether or not anything has run since. */
export function statusOf({ row, wish }: Case, now: number): RequestStatus {
  if (row.status === 'approved') return row.until !== null && row.until <= now ? 'expired' : 'approved';
  if (row.status !== 'pending') return row.status as RequestStatus;
  if (!wish && row.securableId !== null) return 'cancelled';
  return lapseTime(row) <= now ? 'expired' : 'pending';
}

/** Where a part is in the table of approvals. */
export function keyOf(part: Part): Pick<RequestApprovalRow, 'targetId' | 'privilege'> {
  return 'group' in part
    ? { targetId: part.group.id, privilege: 'MEMBER' }
    : { targetId: part.object.id, privilege: part.privilege };
}

/** The parts as they are now, each with the approvals of those who may still make it. */
export function progressOf(
  context: Context,
  wish: Wish,
  asked: number | null,
  { policy, approvals }: Pick<Case, 'policy' | 'approvals'>,
): Progress {
  const { state, now } = context;
  const live = approvals.filter(({ until }) => until === null || until > now);
  const ends = [asked, ...live.map(({ until }) => timeOf(until)), policy.maxDays && now + policy.maxDays * DAY].filter(
    (end) => end !== null,
  );
  const until = ends.length > 0 && !wish.group ? Math.min(...ends) : null;
  const parts = partsOf(context, wish, until).map((part): PartState => {
    const { targetId, privilege } = keyOf(part);
    const approvedBy = live
      .filter((approval) => approval.targetId === targetId && approval.privilege === privilege)
      .flatMap(({ approverId }) => state.principals.get(approverId) ?? [])
      .filter((approver) => refusalToDecide(new Viewer(context, approver), wish, part) === null);
    return { part, approvedBy, wanted: Math.max((policy.twoApprovers ? 2 : 1) - approvedBy.length, 0) };
  });
  return { until, parts };
}

export function waitingFor(context: Context, wish: Wish, state: PartState, limit?: number): Principal[] {
  const { part, wanted, approvedBy } = state;
  return wanted > 0 ? decidersOf(context, wish, part, wanted, approvedBy, limit) : [];
}

/** The open parts that the viewer may approve and has not. */
export function partsOpenTo(viewer: Viewer, wish: Wish, { parts }: Progress): Part[] {
  const isOpen = ({ part, wanted, approvedBy }: PartState): boolean =>
    wanted > 0 &&
    approvedBy.every(({ id }) => id !== viewer.principal.id) &&
    refusalToDecide(viewer, wish, part) === null;
  return parts.filter(isOpen).map(({ part }) => part);
}

export function isComplete({ parts }: Progress): boolean {
  return parts.every(({ wanted }) => wanted === 0);
}

/** Whoever may make one of its parts may turn a request down, and see it through once nothing is left open. */
export function mayDecide(viewer: Viewer, wish: Wish, { parts }: Progress): boolean {
  if (parts.length === 0) return refusalToDecide(viewer, wish) === null;
  return parts.some(({ part }) => refusalToDecide(viewer, wish, part) === null);
}

export function waitsForViewer(viewer: Viewer, wish: Wish, progress: Progress): boolean {
  return isComplete(progress) ? mayDecide(viewer, wish, progress) : partsOpenTo(viewer, wish, progress).length > 0;
}
