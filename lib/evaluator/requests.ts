import { isAmongIdentities, type Wish } from './approval';
import type { Securable } from './facts';
import type { Viewer } from './viewer';

/** What the sight of an access request depends on. */
export interface RequestRecord {
  requesterId: number;
  deciderId: number | null;
  /** Null when nothing had the name that was asked for. */
  securableId: number | null;
  groupId: number | null;
  /** The requester did not see the object when it asked. */
  blind: boolean;
  /** The one that gave the access. */
  revision: number | null;
}

type Target = Pick<RequestRecord, 'securableId' | 'groupId'>;

function objectOf({ state }: Viewer, { securableId }: Target): Securable | undefined {
  return securableId === null ? undefined : state.securables.get(securableId);
}

/** The viewer asked for something that it cannot see, and must not learn whether that exists until it is granted. */
export function isMasked(viewer: Viewer, { row }: { row: RequestRecord }): boolean {
  if (!row.blind || row.requesterId !== viewer.principal.id || row.revision !== null) return false;
  const object = objectOf(viewer, row);
  return !object || !viewer.sees(object);
}

/** A request is for those who made it, gain by it or decide it, and whoever sees all the grants on its object. */
export function seesRequest(
  viewer: Viewer,
  { row, wish, approvals }: { row: RequestRecord; wish: Wish | null; approvals: readonly { approverId: number }[] },
): boolean {
  const { principal } = viewer;
  if ([row.requesterId, row.deciderId, ...approvals.map(({ approverId }) => approverId)].includes(principal.id))
    return true;
  if (row.groupId !== null && viewer.subject.isAccountAdmin) return true;
  const object = objectOf(viewer, row);
  if (!object) return viewer.hasFullView;
  return (
    viewer.seesAllGrantsOn(object) ||
    (wish !== null && viewer.sees(object) && isAmongIdentities(viewer.context, principal, wish.beneficiary))
  );
}

/** False only where `refusalToDecide` would refuse every part, so that such requests need not be read. */
export function mightDecide(viewer: Viewer, target: Target): boolean {
  const object = objectOf(viewer, target);
  if (!object) return false;
  return target.groupId === null ? viewer.seesAllGrantsOn(object) : viewer.subject.isAccountAdmin;
}
