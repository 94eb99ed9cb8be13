import { holdsRights, METASTORE_ID, type Change, type Membership } from '../facts';
import { identitiesOf, PLAIN_WORKSPACE } from '../identities';
import type { State } from '../state/state';

/** The privileges whose holders may have changed, by object; ALL PRIVILEGES for any. */
export type Suspects = Map<number, ReadonlySet<string>>;

export const ANY: ReadonlySet<string> = new Set(['ALL PRIVILEGES']);

export const ACCESS_FIELDS = ['ownerId', 'parentId', 'isolated', 'kind', 'subtype', 'sourcesUnknown'] as const;

/** Past this many possessions it is quicker to look at everything, a schema at a time, than at each of them. */
const MANY_OWNED = 20_000;
export const STEPS_PER_PAUSE = 500;

/** `pause` is awaited every millisecond or so, since an import can bring millions of changes. */
export async function suspectsOf(
  states: readonly State[],
  changes: readonly Change[],
  pause: () => unknown,
): Promise<Suspects> {
  const suspects: Suspects = new Map();
  const suspect = (id: number, privilege = 'ALL PRIVILEGES'): void => {
    const known = suspects.get(id);
    if (known === ANY || known?.has(privilege)) return;
    suspects.set(id, privilege === 'ALL PRIVILEGES' ? ANY : new Set(known).add(privilege));
  };
  let steps = 0;
  const identities = new Set<number>();
  for (const { type, before, after } of changes) {
    if (++steps % STEPS_PER_PAUSE === 0) await pause();
    if (type === 'grant') for (const grant of [before, after]) if (grant) suspect(grant.securableId, grant.privilege);
    if (type === 'binding' || type === 'source') suspect((after ?? before)?.securableId as number);
    if (type === 'securable' && ACCESS_FIELDS.some((field) => before?.[field] !== after?.[field]))
      suspect((after ?? before)?.id as number);
    if (type === 'link' && (after ?? before)?.kind === 'ASSET') suspect((after ?? before)?.fromId as number);
    if (type === 'membership') for (const id of broughtBy(states, (after ?? before) as Membership)) identities.add(id);
    if (
      type === 'principal' &&
      (before && holdsRights(before)) !== (after && holdsRights(after)) &&
      (after ?? before)?.kind !== 'GROUP'
    ) {
      for (const id of identitiesOnAnySide(states, (after ?? before)?.id as number)) identities.add(id);
    }
  }
  for (const state of states) {
    for (const id of identities) {
      await pause();
      for (const grant of state.grantsTo.at(id)) suspect(grant.securableId, grant.privilege);
      if (state.ownedBy.count(id) > MANY_OWNED) suspect(METASTORE_ID);
      else for (const object of state.ownedBy.at(id)) suspect(object.id);
    }
  }
  return suspects;
}

export function identitiesOnAnySide(states: readonly State[], principalId: number): number[] {
  return states.flatMap((state) => (state.principals.get(principalId) ? identitiesOf(state, principalId) : []));
}

/** The identities that a membership can give or take: not those that its member has anyway, in every workspace. */
function broughtBy(states: readonly State[], { groupId, memberId }: Membership): number[] {
  const isHadAnyway = (id: number): boolean =>
    states.every(
      (state) => state.principals.get(memberId) && identitiesOf(state, memberId, PLAIN_WORKSPACE).includes(id),
    );
  return identitiesOnAnySide(states, groupId).filter((id) => !isHadAnyway(id));
}
