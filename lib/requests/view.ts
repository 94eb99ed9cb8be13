import { refusalToDecide } from '@/lib/evaluator/approval';
import type { Refusal } from '@/lib/evaluator/authority';
import { fail } from '@/lib/evaluator/errors';
import type { PrincipalKind } from '@/lib/evaluator/facts';
import { refOf, type ObjectRef } from '@/lib/evaluator/names';
import type { Privilege } from '@/lib/evaluator/privileges';
import { isMasked, seesRequest } from '@/lib/evaluator/requests';
import { Viewer } from '@/lib/evaluator/viewer';
import type { Db } from '@/lib/store/db';
import {
  lapseTime,
  loadCases,
  mayDecide,
  privilegesOf,
  progressOf,
  statusOf,
  timeOf,
  waitsForViewer,
  type Case,
  type RequestStatus,
} from './case';
import { NO_ROUTING, routingOf, type Routing } from './routing';

export type { RequestStatus };

export const GONE = 'Its object, or a principal that it names, no longer exists.';
export const LAPSED = 'Nobody decided it in time.';
const WAITING = 'This request is approved, and waits for the connected metastore.';

export interface AccessRequest extends ObjectRef, Routing {
  id: string;
  status: RequestStatus;
  createdAt: number;
  requester: string;
  beneficiary: string;
  /** Null once it is dropped. */
  beneficiaryKind: PrincipalKind | null;
  privileges: Privilege[];
  /** The group to join in place of the grants. */
  group: string | null;
  reason: string;
  until: number | null;
  /** For one who may decide it: the end that approving now would give, after the policy's limit. */
  untilIfApproved: number | null;
  /** While it is pending, when it lapses. */
  lapsesAt: number | null;
  /** The caller sees the object, so it can be linked to. To an approver who does not, `kind` and `name` are empty. */
  objectVisible: boolean;
  /** The requester asked by name and still cannot see the object. Told only to it and to those who may decide. */
  byName: boolean;
  /** Everyone who approved a part. */
  approvedBy: string[];
  decider: string | null;
  decidedAt: number | null;
  /** The decider's words, or ours when it closed by itself. */
  note: string | null;
  /** The revision that gave the access. */
  revision: number | null;
  /** Why the caller may not, or null. */
  refusals: { approve: Refusal; deny: Refusal; cancel: Refusal };
}

export function statusFor(viewer: Viewer, found: Case): RequestStatus {
  const { row } = found;
  if (!isMasked(viewer, found)) return statusOf(found, viewer.context.now);
  if (row.cancelledAt !== null) return 'cancelled';
  return lapseTime(row) <= viewer.context.now ? 'expired' : 'pending';
}

/** The viewer must not be in a workspace: see `fromAnywhere`. */
export function requestOf(viewer: Viewer, found: Case): AccessRequest {
  const { row, wish } = found;
  const { state, context } = viewer;
  const isOwn = row.requesterId === viewer.principal.id;
  const masked = isMasked(viewer, found);
  const status = statusFor(viewer, found);
  const object = row.securableId === null ? undefined : state.securables.get(row.securableId);
  const objectVisible = object !== undefined && viewer.sees(object);
  // Where the object is hidden or gone, no more is told than the name that was asked for.
  const knowsName = isOwn || viewer.hasFullView || row.groupId === null;
  const asAsked = knowsName ? { kind: row.objectKind, name: row.objectName } : { kind: '', name: '' };

  const open = status === 'pending' && !masked ? wish : null;
  const progress = open && progressOf(context, open, timeOf(row.until), found);
  const closed = status === 'pending' ? null : status === 'waiting' ? WAITING : `This request is ${status}.`;
  const toDeny =
    closed ?? (open && progress && mayDecide(viewer, open, progress) ? null : refusalOfOutsider(viewer, found));
  const isWaiting = open && progress && waitsForViewer(viewer, open, progress);
  const ownNote =
    row.status !== 'pending' ? row.decisionNote : status === 'cancelled' ? GONE : status === 'expired' ? LAPSED : null;
  return {
    id: row.id,
    status,
    createdAt: Number(row.createdAt),
    requester: row.requesterName,
    beneficiary: state.principals.get(row.beneficiaryId)?.name ?? row.beneficiaryName,
    beneficiaryKind: state.principals.get(row.beneficiaryId)?.kind ?? null,
    ...(objectVisible ? refOf(state, object) : asAsked),
    objectVisible,
    byName: masked || (open !== null && toDeny === null && isMasked(new Viewer(context, open.requester), found)),
    privileges: privilegesOf(row),
    group: wish?.group?.name ?? row.groupName,
    reason: row.reason,
    until: open && progress && found.approvals.length > 0 ? progress.until : timeOf(row.until),
    untilIfApproved: progress && toDeny === null ? progress.until : null,
    lapsesAt: status === 'pending' ? lapseTime(row) : null,
    ...(open && progress ? routingOf(viewer, open, progress) : NO_ROUTING),
    approvedBy: masked ? [] : [...new Set(found.approvals.map(({ approverName }) => approverName))].sort(),
    decider: masked ? null : row.deciderName,
    decidedAt: timeOf(masked ? row.cancelledAt : row.decidedAt),
    note: masked ? (status === 'expired' ? LAPSED : null) : ownNote,
    revision: row.revision,
    refusals: {
      approve: toDeny ?? (isWaiting ? null : 'The parts that you may make are approved, and the rest wait for others.'),
      deny: toDeny,
      cancel: (status === 'waiting' ? null : closed) ?? (isOwn ? null : 'Only its requester may cancel a request.'),
    },
  };
}

function refusalOfOutsider(viewer: Viewer, { row, wish }: Case): string {
  if (row.requesterId === viewer.principal.id) return 'Nobody decides a request that they made.';
  return (wish && refusalToDecide(viewer, wish)) ?? 'None of the grants that it takes is yours to make.';
}

export async function findCase(viewer: Viewer, db: Db, id: string): Promise<Case> {
  const [found] = await loadCases(db, viewer.state, await db.accessRequest.findMany({ where: { id } }));
  return found && seesRequest(viewer, found) ? found : fail('NOT_FOUND', 'There is no such request that you can see.');
}
