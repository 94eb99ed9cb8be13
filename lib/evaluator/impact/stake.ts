import { Census, censusOf, emptyCrowd, NO_SLOTS, Roster } from '../census';
import type { Change } from '../facts';
import { ANY_WORKSPACE, identitiesOf } from '../identities';
import { memo } from '../memo';
import { compareText } from '../order';
import type { State } from '../state/state';
import { ACCESS_FIELDS, STEPS_PER_PAUSE } from './suspects';

/** One thing for the state before a change, and one for the state after. */
export type Sides<Each> = readonly [before: Each, after: Each];

/** For more people than this, a census of their own costs more to make than it saves. */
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
 * did. Null if they are many.
 */
export async function peopleAtStake(
  states: Sides<State>,
  changes: readonly Change[],
  pause: () => unknown,
): Promise<Roster | null> {
  const holders = new Set<number>();
  let steps = 0;
  for (const change of changes) {
    if (++steps % STEPS_PER_PAUSE === 0) await pause();
    const ids = holdersIn(change);
    if (!ids) return null;
    for (const id of ids) if (id) holders.add(id);
  }
  // Whoever is in a group only afterwards is, or was in, the member of a changed membership.
  const [before] = states;
  const groups = [...holders].filter((id) => before.principals.get(id)?.kind === 'GROUP');
  const members = emptyCrowd();
  const areMany = (): boolean => members.size() + holders.size - groups.length > FEW_PEOPLE;
  for (const id of groups) if (!areMany()) censusOf(before).addHolder(before, members, id, ANY_WORKSPACE);
  if (areMany()) return null;
  const inGroups = groups.length > 0 ? censusOf(before).roster.peopleIn(members) : [];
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
export function partialCensuses([before, after]: Sides<State>, roster: Roster): Sides<Census> {
  const census = new PartialCensus(before, roster);
  return [census, after.membershipCache === before.membershipCache ? census : new PartialCensus(after, roster)];
}

class PartialCensus extends Census {
  private readonly found = new Map<number, Map<number, Int32Array>>();

  /** Few people are asked for their groups sooner than a large group is for its members. */
  override membersOfGroup(state: State, groupId: number, workspaceId: number): Int32Array {
    const byGroup = memo(this.found, workspaceId, () => {
      const members = new Map<number, number[]>();
      this.roster.people.forEach(({ id }, slot) => {
        for (const identity of identitiesOf(state, id, workspaceId)) memo(members, identity, () => []).push(slot);
      });
      return new Map(Array.from(members, ([id, slots]) => [id, Int32Array.from(slots)]));
    });
    return byGroup.get(groupId) ?? NO_SLOTS;
  }
}
