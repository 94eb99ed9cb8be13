import { emptyCrowd, type Census } from './census';
import type { Change } from './facts';
import { ANY_WORKSPACE, identitiesOf } from './identities';
import { memo } from './memo';
import type { State } from './state/state';

/** The privileges whose holders may have changed, by object; ALL PRIVILEGES for any. */
export type Suspects = Map<number, Set<string>>;

const ACCESS_FIELDS = ['ownerId', 'isolated', 'kind', 'subtype', 'sourcesUnknown'] as const;

export function suspectsOf(states: readonly State[], changes: readonly Change[]): Suspects {
  const suspects: Suspects = new Map();
  const suspect = (id: number, privilege = 'ALL PRIVILEGES'): unknown =>
    memo(suspects, id, () => new Set<string>()).add(privilege);
  const holders = new Set<number>();
  for (const { type, before, after } of changes) {
    if (type === 'grant') for (const grant of [before, after]) if (grant) suspect(grant.securableId, grant.privilege);
    if (type === 'binding' || type === 'source') suspect((after ?? before)?.securableId as number);
    if (type === 'securable' && ACCESS_FIELDS.some((field) => before?.[field] !== after?.[field]))
      suspect((after ?? before)?.id as number);
    if (type === 'link' && (after ?? before)?.kind === 'ASSET') suspect((after ?? before)?.fromId as number);
    if (type === 'membership') holders.add((after ?? before)?.groupId as number);
    if (type === 'principal' && before?.active !== after?.active && (after ?? before)?.kind !== 'GROUP') {
      holders.add((after ?? before)?.id as number);
    }
  }
  for (const state of states) {
    const known = [...holders].filter((id) => state.principals.get(id));
    for (const id of new Set(known.flatMap((holderId) => identitiesOf(state, holderId).anywhere))) {
      for (const grant of state.grantsTo.at(id)) suspect(grant.securableId, grant.privilege);
      for (const object of state.ownedBy.at(id)) suspect(object.id);
    }
  }
  return suspects;
}

/** Past this many people nearly every grant matters, and finding out which costs more than it saves. */
const FEW_PEOPLE = 2000;

/** The principals whose members' own standing a change can alter; null if it can alter anyone's. */
function holdersIn({ type, before, after }: Change): (number | null | undefined)[] | null {
  if (type === 'grant') return [before?.granteeId, after?.granteeId];
  if (type === 'membership') return [before?.memberId, after?.memberId];
  if (type === 'principal') return [before?.id, after?.id];
  if (type === 'binding' || type === 'workspace') return null;
  if (type !== 'securable') return [];
  // A new or dropped object is looked at by itself, and so is all in it.
  if (!before || !after) return [];
  const keepsItsRules = ACCESS_FIELDS.every((field) => field === 'ownerId' || before[field] === after[field]);
  return keepsItsRules ? [before.ownerId, after.ownerId] : null;
}

/**
 * The identities of everyone whose access to an unchanged object without a body can differ. A grant to anyone else
 * cannot matter there. Null for everyone.
 */
export function identitiesAtStake(
  sides: readonly { state: State; census: Census }[],
  changes: readonly Change[],
): Set<number> | null {
  const holders = new Set<number>();
  for (const change of changes) {
    const ids = holdersIn(change);
    if (!ids) return null;
    for (const id of ids) if (id) holders.add(id);
  }
  const identities = new Set<number>();
  const people = emptyCrowd();
  for (const { state, census } of sides) {
    for (const id of holders) if (state.principals.get(id)) census.addHolder(state, people, id, ANY_WORKSPACE);
  }
  if (people.size() > FEW_PEOPLE) return null;
  for (const { state, census } of sides) {
    for (const person of census.roster.peopleIn(people)) {
      for (const id of identitiesOf(state, person.id).anywhere) identities.add(id);
    }
  }
  return identities;
}
