import { isDeepStrictEqual } from 'node:util';
import { grantsOf } from '@/lib/commands/grants';
import type { Command } from '@/lib/commands/schema';
import type { Binding, Change, Grant, Membership, Principal, Securable } from '@/lib/evaluator/facts';
import { isPastItsEnd } from '@/lib/evaluator/holding';
import { granteeName, refOf } from '@/lib/evaluator/names';
import type { State } from '@/lib/evaluator/state/state';

/** The changes that take back as much of a drift as is still in force. */
export function undoOf(state: State, changes: readonly Change[]): Change[] {
  return changes.flatMap((change) => undoOne(state, change) ?? []);
}

function undoOne(state: State, { type, before, after }: Change): Change | undefined {
  const exist = (...ids: number[]): boolean =>
    ids.every((id) => state.securables.get(id) ?? state.principals.get(id) ?? state.workspaces.get(id));
  const swap = <Fact extends { id: number }>(
    was: Fact | null,
    is: Fact | null,
    standing: Fact[],
  ): Change | undefined => {
    const present = standing.find(({ id }) => id === is?.id);
    const holds = is ? isDeepStrictEqual(present && { ...present }, is) : standing.length === 0;
    return holds ? ({ type, before: present ?? null, after: was } as Change) : undefined;
  };
  const fact = after ?? before;
  if (!fact) return undefined;
  switch (type) {
    case 'grant': {
      const { securableId, granteeId, privilege } = fact as Grant;
      const same = grantsOf(state, securableId, granteeId).filter((grant) => grant.privilege === privilege);
      return exist(securableId, granteeId) ? swap(before, after, same) : undefined;
    }
    case 'membership': {
      const { groupId, memberId } = fact as Membership;
      const same = state.groupsOf.at(memberId).filter((membership) => membership.groupId === groupId);
      return exist(groupId, memberId) ? swap(before, after, same) : undefined;
    }
    case 'binding': {
      const { securableId, workspaceId } = fact as Binding;
      const same = state.bindingsOf.at(securableId).filter((binding) => binding.workspaceId === workspaceId);
      return exist(securableId, workspaceId) ? swap(before, after, same) : undefined;
    }
    case 'principal':
      return undoFields(type, before, after, state.principals.get(fact.id), ['active', 'localOnly']);
    case 'securable': {
      const fields: (keyof Securable)[] = exist(before?.ownerId ?? 0) ? ['ownerId'] : [];
      return undoFields(type, before, after, state.securables.get(fact.id), [...fields, 'isolated', 'filtered']);
    }
    default:
      return undefined;
  }
}

function undoFields<Fact extends Principal | Securable>(
  type: Change['type'],
  before: Fact | null,
  after: Fact | null,
  present: Fact | undefined,
  fields: (keyof Fact)[],
): Change | undefined {
  if (!before || !after || !present) return undefined;
  const inForce = fields.filter((field) => before[field] !== after[field] && present[field] === after[field]);
  const restored = { ...present, ...Object.fromEntries(inForce.map((field) => [field, before[field]])) };
  return inForce.length > 0 ? ({ type, before: present, after: restored } as Change) : undefined;
}

/** The part of an undoing that can be carried upstream. A grant whose end has passed does not come back. */
export function commandsFor(state: State, undo: readonly Change[], now: number): Command[] {
  return undo.flatMap(({ type, before, after }): Command[] => {
    if (type === 'securable' && before && after?.ownerId && after.ownerId !== before.ownerId) {
      return [{ type: 'setOwner', object: refOf(state, before), owner: state.principal(after.ownerId).name }];
    }
    if (type !== 'grant') return [];
    const object = refOf(state, state.securable((before ?? after)?.securableId as number));
    if (before) return [{ type: 'removeGrant', object, grantId: before.id }];
    if (!after || isPastItsEnd(after, now)) return [];
    const grantee = { grantee: granteeName(state, after.granteeId), recipient: object.kind === 'SHARE' };
    return [{ type: 'grant', object, privileges: [after.privilege], ...grantee, until: after.expiresAt ?? undefined }];
  });
}
