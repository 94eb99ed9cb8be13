import { Census, censusOf, emptyCrowd, Roster, type Crowd } from './census';
import type { Change, Principal } from './facts';
import { ANY_WORKSPACE, identitiesIn } from './identities';
import { memo } from './memo';
import { compareText } from './order';
import type { State } from './state/state';
import { ACCESS_FIELDS } from './suspects';

/** One thing for the state before a change, and one for the state after. */
export type Sides<Each> = readonly [before: Each, after: Each];

/** Up to this many people are each asked for their groups. For more, the groups are asked for their members. */
const FEW_PEOPLE = 200;

/** The principals whose members' own standing a change can alter; null if it can alter anyone's. */
function holdersIn({ type, before, after }: Change): (number | null | undefined)[] | null {
  if (type === 'grant') return [before?.granteeId, after?.granteeId];
  if (type === 'membership') return [before?.memberId, after?.memberId];
  if (type === 'principal') return [before?.id, after?.id];
  if (type === 'binding' || type === 'workspace') return null;
  // An object that is new or dropped is looked at for everyone, and so is all in it.
  if (type !== 'securable' || !before || !after) return [];
  const keepsItsRules = ACCESS_FIELDS.every((field) => field === 'ownerId' || before[field] === after[field]);
  if (!keepsItsRules) return null;
  return before.ownerId === after.ownerId ? [] : [before.ownerId, after.ownerId];
}

/**
 * Numbers the only people whose access can differ to an object that is there on both sides, and whose body runs as it
 * did. Null for everyone.
 */
export function peopleAtStake(states: Sides<State>, changes: readonly Change[]): Roster | null {
  const holders = new Set<number>();
  for (const change of changes) {
    const ids = holdersIn(change);
    if (!ids) return null;
    for (const id of ids) if (id) holders.add(id);
  }
  // Whoever is in a group only afterwards is, or was in, the member of a changed membership.
  const [before] = states;
  const groups = [...holders].filter((id) => before.principals.get(id)?.kind === 'GROUP');
  const members = emptyCrowd();
  for (const id of groups) censusOf(before).addHolder(before, members, id, ANY_WORKSPACE);
  const inGroups = groups.length > 0 ? censusOf(before).roster.peopleIn(members) : [];
  if (groups.length === holders.size) return new Roster(inGroups);
  return rosterOf(states, [...inGroups.map(({ id }) => id), ...holders]);
}

/** Each by the name that it has afterwards, unless it is gone. */
export function rosterOf([before, after]: Sides<State>, ids: readonly number[]): Roster {
  const principals = [...new Set(ids)].flatMap((id) => after.principals.get(id) ?? before.principals.get(id) ?? []);
  return new Roster(principals.sort((a, b) => compareText(a.name, b.name)));
}

/** Censuses that number everyone alike before and after. */
export function wholeCensuses(states: Sides<State>): Sides<Census> {
  const [before, after] = states;
  if (after.principalCache === before.principalCache) return [censusOf(before), censusOf(after)];
  const roster = rosterOf(
    states,
    states.flatMap((state) => state.sortedPrincipals().map(({ id }) => id)),
  );
  return [new Census(before, roster), new Census(after, roster)];
}

/** Censuses of some people alone. Their crowds are as short as the roster, and so is all work on them. */
export function partialCensuses([before, after]: Sides<State>, roster: Roster): Sides<PartialCensus> {
  const census = new PartialCensus(before, roster);
  return [census, after.membershipCache === before.membershipCache ? census : new PartialCensus(after, roster)];
}

export class PartialCensus extends Census {
  private readonly found = new Map<number, Map<number, Crowd | null>>();
  /** The same people, as the census of everyone numbers them. */
  private amongEveryone?: Crowd;

  override addHolder(state: State, crowd: Crowd, principalId: number, workspaceId: number): void {
    const slot = this.roster.slots.get(principalId);
    if (slot !== undefined) return crowd.add(slot);
    const members = this.membersOf(state, principalId, workspaceId);
    if (members) crowd.union(members);
  }

  /** Whether a grant to this principal reaches any of these people. */
  reaches(state: State, principalId: number): boolean {
    return this.roster.slots.has(principalId) || this.membersOf(state, principalId, ANY_WORKSPACE) !== null;
  }

  /** Null for nobody. */
  private membersOf(state: State, groupId: number, workspaceId: number): Crowd | null {
    const known = memo(this.found, workspaceId, () => new Map<number, Crowd | null>());
    return memo(known, groupId, () => {
      if (state.principals.get(groupId)?.kind !== 'GROUP') return null;
      const { people, slots } = this.roster;
      const isMember = ({ id }: Principal): boolean => identitiesIn(state, id, workspaceId).includes(groupId);
      const members = people.length > FEW_PEOPLE ? this.listedIn(state, groupId, workspaceId) : people.filter(isMember);
      if (members.length === 0) return null;
      const crowd = emptyCrowd();
      for (const { id } of members.reverse()) crowd.add(slots.get(id) as number);
      return crowd;
    });
  }

  private listedIn(state: State, groupId: number, workspaceId: number): Principal[] {
    const everyone = censusOf(state);
    if (!this.amongEveryone) {
      this.amongEveryone = emptyCrowd();
      for (const { id } of this.roster.people.toReversed()) {
        const slot = everyone.roster.slots.get(id);
        if (slot !== undefined) this.amongEveryone.add(slot);
      }
    }
    const members = emptyCrowd();
    everyone.addHolder(state, members, groupId, workspaceId);
    return everyone.roster.peopleIn(members.intersection(this.amongEveryone));
  }
}
