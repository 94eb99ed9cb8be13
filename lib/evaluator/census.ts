import { TypedFastBitSet } from 'typedfastbitset';
import { ACCOUNT_USERS_ID, holdsRights, type Principal } from './facts';
import { countsIn } from './identities';
import { memo } from './memo';
import type { State } from './state/state';

/** A set of people, each by its place in a roster. */
export type Crowd = TypedFastBitSet;

export function emptyCrowd(): Crowd {
  return new TypedFastBitSet();
}

/** Users and service principals, numbered in order of name. */
export class Roster {
  readonly people: readonly Principal[];
  readonly slots: ReadonlyMap<number, number>;

  constructor(sortedPrincipals: readonly Principal[]) {
    this.people = sortedPrincipals.filter((principal) => principal.kind !== 'GROUP');
    this.slots = new Map(this.people.map((person, slot) => [person.id, slot]));
  }

  peopleIn(crowd: Crowd): Principal[] {
    return crowd.array().map((slot) => this.people[slot] as Principal);
  }
}

/** Who is in each group, at any depth. It outlives the fork that made it, so each call brings a state of its own. */
export class Census {
  readonly active = emptyCrowd();
  /** The workspaces whose groups have members, and so can change an answer. */
  readonly homes: number[];
  private readonly groups = new Map<number, Map<number, Crowd>>();

  constructor(
    state: State,
    readonly roster: Roster,
  ) {
    roster.people.forEach(({ id }, slot) => {
      const person = state.principals.get(id);
      if (person && holdsRights(person)) this.active.add(slot);
    });
    const hasOutsideMember = (group: Principal): boolean =>
      state.membersOf.at(group.id).some(({ memberId }) => state.principal(memberId).workspaceId !== group.workspaceId);
    this.homes = state.workspaceGroups
      .entries()
      .filter(([, groups]) => groups.some(hasOutsideMember))
      .map(([workspaceId]) => workspaceId);
  }

  /** Adds to `crowd` everyone who has this principal among their identities. */
  addHolder(state: State, crowd: Crowd, principalId: number, workspaceId: number): void {
    const slot = this.roster.slots.get(principalId);
    if (slot !== undefined) return crowd.add(slot);
    const known = memo(this.groups, workspaceId, () => new Map<number, Crowd>());
    crowd.union(memo(known, principalId, () => this.membersAtAnyDepth(state, principalId, workspaceId)));
  }

  private membersAtAnyDepth(state: State, groupId: number, workspaceId: number): Crowd {
    const crowd = emptyCrowd();
    const groups = new Set([groupId]);
    for (const id of groups) {
      if (id === ACCOUNT_USERS_ID) return this.active;
      if (!countsIn(state.principal(id), workspaceId)) continue;
      for (const { memberId } of state.membersOf.at(id)) {
        const slot = this.roster.slots.get(memberId);
        if (slot === undefined) groups.add(memberId);
        else crowd.add(slot);
      }
    }
    return crowd;
  }
}

export function censusOf(state: State): Census {
  const roster = (state.principalCache.roster ??= new Roster(state.sortedPrincipals()));
  return (state.membershipCache.census ??= new Census(state, roster));
}
