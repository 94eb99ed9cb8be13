import { refusalToAdminister, refusalToGrant, refusalToRevoke, type Refusal } from './authority';
import type { Context } from './context';
import { METASTORE_ID, type Principal, type Securable } from './facts';
import { identitiesOf } from './identities';
import { placeOf } from './place';
import type { Privilege } from './privileges';
import { waysTo } from './requirements';
import { shortfall } from './shortfall';
import { Subject } from './subject';
import { Viewer } from './viewer';
import { whoCan } from './who-can';

/** What a request asks for. */
export interface Wish {
  requester: Principal;
  /** The requester, one of its groups, or a service principal. */
  beneficiary: Principal;
  object: Securable;
  privileges: readonly Privilege[];
  /** To be joined in place of being granted the privileges. */
  group: Principal | null;
}

/** One thing that has to be approved: a grant, or joining a group. */
export type Part = { object: Securable; privilege: Privilege } | { group: Principal };

/** A request is not tied to the workspace that it is made or decided from. */
export function fromAnywhere({ context, principal, seesAll }: Viewer): Viewer {
  return new Viewer({ ...context, workspace: null }, principal, { seesAll });
}

/** What approving would take. A privilege that ends before `until` does is still missing. */
export function partsOf(
  { state }: Context,
  { beneficiary, object, privileges, group }: Wish,
  until: number | null,
): Part[] {
  if (group) return state.groupsOf.at(beneficiary.id).some(({ groupId }) => groupId === group.id) ? [] : [{ group }];
  const atItsEnd: Context = { state, now: (until ?? Infinity) - 1, workspace: null, asPlanned: true };
  const missing = shortfall(new Subject(atItsEnd, beneficiary), placeOf(state, object), privileges);
  return missing.map(({ place, privilege }) => ({ object: place.object, privilege }));
}

export function isAmongIdentities({ state }: Context, person: Principal, other: Principal): boolean {
  return identitiesOf(state, person.id).includes(other.id);
}

export function refusalToAskFor(viewer: Viewer, beneficiary: Principal): Refusal {
  if (beneficiary.kind === 'SERVICE PRINCIPAL' || isAmongIdentities(viewer.context, viewer.principal, beneficiary))
    return null;
  return 'You may ask for yourself, for a group that you are in, or for a service principal.';
}

/** Whether the viewer may learn what the beneficiary holds and lacks. */
export function seesPartsOf(viewer: Viewer, { beneficiary, object }: Wish): boolean {
  if (!viewer.sees(object)) return false;
  return isAmongIdentities(viewer.context, viewer.principal, beneficiary) || viewer.seesAllGrantsOn(object);
}

/** Without `part`: whether the viewer may decide a request that has no part left. */
export function refusalToDecide(viewer: Viewer, wish: Wish, part?: Part): Refusal {
  const { context, principal } = viewer;
  if (principal.id === wish.requester.id) return 'Nobody decides a request that they made.';
  if (isAmongIdentities(context, principal, wish.beneficiary)) return 'Nobody decides a request that benefits them.';
  if (wish.group) return refusalToAdminister(viewer);
  return part && 'object' in part
    ? refusalToGrant(viewer, part.object, part.privilege)
    : refusalToRevoke(viewer, wish.object);
}

/** Those who manage an object and pass a test, up to `limit` of each sort. */
function managersWho(
  { state, now }: Context,
  object: Securable,
  limit: number,
  test: (viewer: Viewer) => Refusal,
): { managers: Principal[]; admins: Principal[] } {
  const context: Context = { state, now, workspace: null };
  const accountAdmins = object.id === METASTORE_ID ? state.accountAdmins.values() : [];
  // The last way to manage anything is to be the metastore admin.
  const ownWays = waysTo(state, placeOf(state, object), 'MANAGE').slice(0, -1);
  const found = { managers: [] as Principal[], admins: [] as Principal[] };
  for (const candidate of new Set([...whoCan(context, 'MANAGE', object), ...accountAdmins])) {
    const viewer = new Viewer(context, candidate);
    if (test(viewer) !== null) continue;
    const holder = viewer.subject.holder();
    const sort = ownWays.some((way) => way.every((need) => holder.holds(need))) ? found.managers : found.admins;
    if (sort.length < limit) sort.push(candidate);
    if (found.managers.length === limit) break;
  }
  return found;
}

/** Some of those who may make one grant: owners and holders of MANAGE first, then admins. */
export function grantorsOf(context: Context, object: Securable, privilege: Privilege, limit: number): Principal[] {
  const { managers, admins } = managersWho(context, object, limit, (viewer) =>
    refusalToGrant(viewer, object, privilege),
  );
  return [...managers, ...admins].slice(0, limit);
}

const MAX_ASKED = 50;

/** Who is asked for the `wanted` approvals that a part still lacks: the admins only when there are too few others. */
export function decidersOf(
  context: Context,
  wish: Wish,
  part: Part,
  wanted: number,
  approved: readonly Principal[],
  limit = MAX_ASKED,
): Principal[] {
  const test = (viewer: Viewer): Refusal =>
    approved.some(({ id }) => id === viewer.principal.id) ? 'Has approved.' : refusalToDecide(viewer, wish, part);
  const object = 'object' in part ? part.object : context.state.securable(METASTORE_ID);
  const { managers, admins } = managersWho(context, object, limit, test);
  return managers.length >= wanted ? managers : [...managers, ...admins];
}
