import type { Context } from './context';
import { ACCOUNT_USERS_ID, type Grant, type Membership, type Principal, type Securable } from './facts';
import { givenBy, groundsFor, Holder, type Ground, type Need } from './holding';
import { ANY_WORKSPACE, identitiesOf } from './identities';
import { placeOf, type Place } from './place';
import { PRIVILEGES, type Privilege } from './privileges';
import { reachInRuns } from './reach/reach';
import { waysTo } from './requirements';
import { isOversight } from './shapes';
import type { Subject } from './subject';

/**
 * The groups whose members hold all that the subject lacks for one way. A group inside such a group is left out,
 * since joining it could only give more. Whether joining really helps is for the caller to try.
 */
export function groupsHoldingTheRest(subject: Subject, privilege: Privilege, place: Place): Principal[] {
  const { context } = subject;
  const { state } = context;
  const found = new Set<number>();
  for (const way of waysTo(state, place, privilege)) {
    const missing = way.filter((need) => !subject.holder().holds(need));
    if (!missing[0]) continue;
    const candidates = new Set(groundsFor(context, missing[0]).map(({ holderId }) => holderId));
    for (const id of candidates) {
      if (state.principal(id).kind !== 'GROUP') continue;
      const holder = new Holder(context, id, ANY_WORKSPACE);
      if (missing.every((need) => holder.holds(need))) found.add(id);
      else for (const { memberId } of state.membersOf.at(id)) candidates.add(memberId);
    }
  }
  const isWidest = (id: number): boolean => identitiesOf(state, id).every((above) => above === id || !found.has(above));
  return [...found].filter(isWidest).map((id) => state.principal(id));
}

/** How many pairs of a privilege and an object the subject can use. */
export function breadthOf(subject: Subject): number {
  const { context } = subject;
  const { state } = context;
  const held = new Set<string>();
  const note = (place: Place, mask: number): void => {
    for (const [privilege, bit] of place.shape.bits) if (mask & bit) held.add(privilege);
  };
  for (const id of identitiesOf(state, subject.principal.id)) {
    for (const grant of state.grantsTo.at(id)) {
      const place = placeOf(state, state.securable(grant.securableId));
      note(place, givenBy(grant, place, context));
    }
    for (const object of state.ownedBy.at(id)) {
      const place = placeOf(state, object);
      note(place, place.shape.owned);
    }
  }
  if (held.has('MANAGE')) held.add('READ METADATA');
  return PRIVILEGES.filter((privilege) => held.has(privilege)).reduce(
    (sum, privilege) => reachInRuns(subject, privilege).reduce((total, run) => total + run.length, sum),
    0,
  );
}

/** Changes that together take away something that a principal needs. */
export interface Cut {
  /** Where it is needed. */
  on: Securable;
  grants: Grant[];
  memberships: Membership[];
  /** To be given another owner. */
  owned: Securable[];
}

function cutOf(on: Securable, grounds: readonly Ground[], memberships: Membership[] = []): Cut {
  return {
    on,
    grants: [...new Set(grounds.flatMap(({ grant }) => grant ?? []))],
    memberships,
    owned: [...new Set(grounds.flatMap(({ grant, level }) => (grant ? [] : level.object)))],
  };
}

/** For each thing that the principal needs: take it from all who give it, or take the principal out of those groups. */
export function cutsFor(context: Context, principal: Principal, privilege: Privilege, place: Place): Cut[] {
  const { state } = context;
  const identities = identitiesOf(state, principal.id);
  const anywhere = new Holder(context, principal.id, ANY_WORKSPACE);
  const ways = waysTo(state, place, privilege).filter((way) => way.every((need) => anywhere.holds(need)));
  // One level's MANAGE is as good as another's, so they must all go together.
  const narrows: Need[][] = isOversight(privilege)
    ? [ways.map((way) => way.at(-1) as Need)]
    : (ways[0] ?? []).map((need) => [need]).reverse();

  const cuts = narrows.flatMap((needs) => {
    const on = isOversight(privilege) ? place.object : (needs[0] as Need).place.object;
    const grounds = needs
      .flatMap((need) => groundsFor(context, need))
      .filter(({ holderId }) => identities.includes(holderId));
    const leadsToGround = (groupId: number): boolean =>
      identitiesOf(state, groupId).some((id) => grounds.some(({ holderId }) => holderId === id));
    const memberships = state.groupsOf.at(principal.id).filter(({ groupId }) => leadsToGround(groupId));
    const canLeave = memberships.length > 0 && !leadsToGround(ACCOUNT_USERS_ID);
    const own = grounds.filter(({ holderId }) => holderId === principal.id);
    return [...(canLeave ? [cutOf(on, own, memberships)] : []), cutOf(on, grounds)];
  });
  const idsOf = ({ grants, memberships, owned }: Cut): number[] =>
    [...grants, ...memberships, ...owned].map(({ id }) => id);
  const covers = (a: Cut, b: Cut): boolean => idsOf(b).every((id) => idsOf(a).includes(id));
  // None that does all that another does; of two alike, the first.
  return cuts.filter(
    (cut, at) => !cuts.some((other, otherAt) => covers(cut, other) && (otherAt < at || !covers(other, cut))),
  );
}
