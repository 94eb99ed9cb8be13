import type { Draft } from '@/lib/commands/draft';
import type { Change } from '@/lib/evaluator/facts';
import { fullName, levelsOf } from '@/lib/evaluator/names';
import type { State } from '@/lib/evaluator/state/state';
import type { ChangeRow } from '../db';

type Subjects = Partial<Pick<ChangeRow, 'securableId' | 'principalId' | 'otherPrincipalId'>>;

/** A change as the log keeps it: found by what it is about, and readable after all of that is renamed or dropped. */
export function changeRow(draft: Draft, change: Change, revisionId: number, position: number): ChangeRow {
  const { securableId = null, principalId = null, otherPrincipalId = null } = subjectsOf(change);
  const state = securableId !== null && draft.state.securables.get(securableId) ? draft.state : draft.before;
  const object = securableId === null ? undefined : state.securables.get(securableId);
  const levels = object ? levelsOf(state, object) : [];
  const objectName = object ? fullName(state, object) : null;
  // Written out by hand, since an object with large numbers for keys is slow to fill and to print.
  const names = idsIn(change).map((id) => {
    const name =
      (id === securableId ? objectName : null) ??
      nameOf(draft.state, id) ??
      nameOf(draft.before, id) ??
      governedTagKey(draft, id);
    return name === undefined ? '' : `"${id}":${JSON.stringify(name)}`;
  });
  return {
    revisionId,
    position,
    type: change.type,
    before: change.before && JSON.stringify(change.before),
    after: change.after && JSON.stringify(change.after),
    securableId,
    objectKind: object?.kind ?? null,
    objectName,
    catalogId: levels[0]?.kind === 'CATALOG' ? levels[0].id : null,
    schemaId: levels[1]?.id ?? null,
    principalId,
    otherPrincipalId,
    names: `{${names.filter(Boolean).join()}}`,
  };
}

export function changeOf({ type, before, after }: Pick<ChangeRow, 'type' | 'before' | 'after'>): Change {
  return {
    type,
    before: JSON.parse(before ?? 'null') as unknown,
    after: JSON.parse(after ?? 'null') as unknown,
  } as Change;
}

function subjectsOf({ type, before, after }: Change): Subjects {
  switch (type) {
    case 'principal':
      return { principalId: (after ?? before)?.id };
    case 'membership':
      return { principalId: (after ?? before)?.memberId, otherPrincipalId: (after ?? before)?.groupId };
    case 'securable': {
      const securableId = (after ?? before)?.id;
      if (before?.ownerId === after?.ownerId) return { securableId };
      return { securableId, principalId: after?.ownerId, otherPrincipalId: before?.ownerId };
    }
    case 'grant':
      return { securableId: (after ?? before)?.securableId, principalId: (after ?? before)?.granteeId };
    case 'binding':
    case 'source':
    case 'detail':
    case 'gap':
      return { securableId: (after ?? before)?.securableId };
    case 'link': {
      const link = after ?? before;
      return link?.kind === 'ASSIGN' ? { principalId: link.fromId } : { securableId: link?.fromId };
    }
    case 'workspace':
    case 'governedTag':
    case 'upstream':
      return {};
  }
}

/** Every numeric field whose name ends in `Id` refers to another fact. A fact with a name of its own counts too. */
function idsIn({ before, after }: Change): number[] {
  const ids: number[] = [];
  for (const fact of [before, after]) {
    for (const field in fact) {
      const value: unknown = fact[field as keyof typeof fact];
      if (typeof value !== 'number' || value <= 0 || ids.includes(value)) continue;
      if (field === 'id' ? 'name' in fact || 'key' in fact : field.endsWith('Id')) ids.push(value);
    }
  }
  return ids;
}

function nameOf(state: State, id: number): string | undefined {
  const securable = state.securables.get(id);
  return securable ? fullName(state, securable) : (state.principals.get(id) ?? state.workspaces.get(id))?.name;
}

/** The last resort, since governed tags are indexed by key alone. */
function governedTagKey({ state, before }: Draft, id: number): string | undefined {
  return [...state.governedTags.values(), ...before.governedTags.values()].find((tag) => tag.id === id)?.key;
}
