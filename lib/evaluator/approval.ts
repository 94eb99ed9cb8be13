import { refusalToGrant, refusalToRevoke, type Refusal } from './authority';
import type { Context } from './context';
import { METASTORE_ID, type Principal, type Securable } from './facts';
import type { Need } from './holding';
import { placeOf } from './place';
import type { Privilege } from './privileges';
import { needInWords } from './reasons';
import { shortfall } from './shortfall';
import { Subject } from './subject';
import { Viewer } from './viewer';
import { whoCan } from './who-can';

/** What a request asks for. */
export interface Wish {
  requester: Principal;
  object: Securable;
  privileges: readonly Privilege[];
  until: number | null;
}

/** The grants that approving would make. One that ends before the request does is still missing. */
export function grantsToMake({ state }: Context, { requester, object, privileges, until }: Wish): Need[] {
  const atItsEnd: Context = { state, now: (until ?? Infinity) - 1, workspace: null };
  return shortfall(new Subject(atItsEnd, requester), placeOf(state, object), privileges);
}

/** Whoever may grant on the object may turn a request down. */
export function refusalToDeny(viewer: Viewer, { requester, object }: Pick<Wish, 'requester' | 'object'>): Refusal {
  return viewer.principal.id === requester.id ? 'Nobody decides their own request.' : refusalToRevoke(viewer, object);
}

export function refusalToApprove(viewer: Viewer, wish: Wish, grants: readonly Need[]): Refusal {
  const refusal = refusalToDeny(viewer, wish);
  if (refusal) return refusal;
  if (!wish.requester.active) return `${wish.requester.name} is deactivated.`;
  for (const need of grants) {
    const why = refusalToGrant(viewer, need.place.object, need.privilege);
    if (why) return `This request also takes ${needInWords(viewer.state, need)}, which you may not grant. ${why}`;
  }
  return null;
}

/** Up to `limit` of those who manage `widest` and pass the test: owners and holders of MANAGE first, then admins. */
function managersWho(
  { state, now }: Context,
  widest: Securable,
  limit: number,
  test: (viewer: Viewer) => Refusal,
): Principal[] {
  const context: Context = { state, now, workspace: null };
  const accountAdmins = widest.id === METASTORE_ID ? state.accountAdmins.values() : [];
  const managers: Principal[] = [];
  const admins: Principal[] = [];
  for (const candidate of new Set([...whoCan(context, 'MANAGE', widest), ...accountAdmins])) {
    const viewer = new Viewer(context, candidate);
    if (test(viewer) === null) (viewer.subject.isMetastoreAdmin ? admins : managers).push(candidate);
    if (managers.length === limit) break;
  }
  return [...managers, ...admins].slice(0, limit);
}

/** Some of those who may make one grant. */
export function grantorsOf(context: Context, object: Securable, privilege: Privilege, limit: number): Principal[] {
  return managersWho(context, object, limit, (viewer) => refusalToGrant(viewer, object, privilege));
}

/** Some of those who may make all the grants of a request. */
export function approversOf(context: Context, wish: Wish, grants: readonly Need[], limit: number): Principal[] {
  return managersWho(context, grants[0]?.place.object ?? wish.object, limit, (viewer) =>
    refusalToApprove(viewer, wish, grants),
  );
}
