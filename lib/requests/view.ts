import { approversOf, grantsToMake, refusalToApprove, refusalToDeny, type Wish } from '@/lib/evaluator/approval';
import type { Refusal } from '@/lib/evaluator/authority';
import { fail } from '@/lib/evaluator/errors';
import type { Need } from '@/lib/evaluator/holding';
import { refOf, type ObjectRef } from '@/lib/evaluator/names';
import type { Privilege } from '@/lib/evaluator/privileges';
import type { State } from '@/lib/evaluator/state/state';
import type { Viewer } from '@/lib/evaluator/viewer';
import type { AccessRequestRow, Db } from '@/lib/store/db';

const MAX_APPROVERS = 10;

export type RequestStatus = 'pending' | 'approved' | 'denied' | 'cancelled' | 'expired';

/** What approving would do, and who may. */
export interface Routing {
  grants: { privilege: Privilege; object: ObjectRef }[];
  /** Some of those who may make all the grants. Empty when nobody may. */
  approvers: string[];
}

export interface AccessRequest extends ObjectRef, Routing {
  id: string;
  status: RequestStatus;
  createdAt: number;
  requester: string;
  privileges: Privilege[];
  reason: string;
  until: number | null;
  decider: string | null;
  decidedAt: number | null;
  /** The decider's words, or ours when it closed by itself. */
  note: string | null;
  /** The revision that made the grants. */
  revision: number | null;
  /** Why the caller may not, or null. */
  refusals: { approve: Refusal; deny: Refusal; cancel: Refusal };
}

/** Null once its object or requester is dropped. */
export function wishOf(state: State, row: AccessRequestRow): Wish | null {
  const object = state.securables.get(row.securableId);
  const requester = state.principals.get(row.requesterId);
  if (!object || !requester) return null;
  return { object, requester, privileges: JSON.parse(row.privileges) as Privilege[], until: timeOf(row.until) };
}

function timeOf(stored: bigint | null): number | null {
  return stored === null ? null : Number(stored);
}

/** A request ends when its time is up or its subject is gone, whether or not anything has run since. */
export function statusOf({ context, state }: Viewer, row: AccessRequestRow): RequestStatus {
  const status = row.status as RequestStatus;
  if (status === 'pending' && !wishOf(state, row)) return 'cancelled';
  const isOver = row.until !== null && row.until <= context.now;
  return isOver && (status === 'pending' || status === 'approved') ? 'expired' : status;
}

export function routingOf({ context, state }: Viewer, wish: Wish, grants: readonly Need[]): Routing {
  return {
    grants: grants.map(({ place, privilege }) => ({ privilege, object: refOf(state, place.object) })),
    approvers: approversOf(context, wish, grants, MAX_APPROVERS).map(({ name }) => name),
  };
}

export function requestOf(viewer: Viewer, row: AccessRequestRow): AccessRequest {
  const { state, context, principal } = viewer;
  const isOwn = row.requesterId === principal.id;
  const found = wishOf(state, row);
  // Once the object is hidden from its requester, they learn no more of it than the name that they asked by.
  const wish = found && viewer.sees(found.object) ? found : null;
  const status = statusOf(viewer, row);
  const open = status === 'pending' ? wish : null;
  const grants = open ? grantsToMake(context, open) : [];
  const closed = `This request is ${status}.`;
  return {
    id: row.id,
    status,
    createdAt: Number(row.createdAt),
    requester: row.requesterName,
    ...(wish ? refOf(state, wish.object) : { kind: row.objectKind, name: row.objectName }),
    privileges: JSON.parse(row.privileges) as Privilege[],
    reason: row.reason,
    until: timeOf(row.until),
    ...(open ? routingOf(viewer, open, grants) : { grants: [], approvers: [] }),
    decider: row.deciderName,
    decidedAt: timeOf(row.decidedAt),
    note: row.status === 'pending' && !found ? 'Its object or its requester no longer exists.' : row.decisionNote,
    revision: row.revision,
    refusals: {
      approve: open ? refusalToApprove(viewer, open, grants) : closed,
      deny: open ? refusalToDeny(viewer, open) : closed,
      cancel: status !== 'pending' ? closed : isOwn ? null : 'Only its requester may cancel a request.',
    },
  };
}

/** A request is for its requester, its decider, and whoever sees all the grants on its object. */
export async function findRequest(viewer: Viewer, db: Db, id: string): Promise<AccessRequestRow> {
  const row = await db.accessRequest.findUnique({ where: { id } });
  const object = row && viewer.state.securables.get(row.securableId);
  const isParty = row && [row.requesterId, row.deciderId].includes(viewer.principal.id);
  if (row && (isParty || (object ? viewer.seesAllGrantsOn(object) : viewer.hasFullView))) return row;
  return fail('NOT_FOUND', 'There is no such request that you can see.');
}
