import type { Draft } from '@/lib/commands/draft';
import { eraseSecurables } from '@/lib/commands/drop';
import { METASTORE_ID, type Change, type Securable } from '@/lib/evaluator/facts';
import { subtreeOf } from '@/lib/evaluator/place';
import type { Seen } from '../crawl/reading';

/**
 * Set-up lets everyone use `main` and makes the first admin the owner of all. Upstream never said so, so none of it may
 * outlast the first sync as a last good fact. Set-up gave out the ids up to `setUpLastId`.
 */
export async function removeDefaults(
  draft: Draft,
  matched: ReadonlyMap<number, Seen>,
  setUpLastId: number,
): Promise<void> {
  const { state } = draft;
  const isDefault = ({ id }: { id: number }): boolean => id <= setUpLastId;
  const isUnused = (object: Securable): boolean => isDefault(object) && !matched.has(object.id);
  // Children first, so that a catalog that held only its default schema is empty in its turn.
  for (let id = setUpLastId; id >= METASTORE_ID; id--) {
    const object = state.securables.get(id);
    if (!object) continue;
    draft.remove('grant', state.grantsOn(id).filter(isDefault));
    if (isUnused(object) && state.childrenOf(id).length === 0)
      await eraseSecurables(draft, [...subtreeOf(state, object)]);
    else draft.edit('securable', object, { ownerId: null });
  }
  // Upstream's workspaces go by their ids, and its groups count in all of them.
  for (const [, groups] of state.workspaceGroups.entries()) {
    for (const group of groups) draft.edit('principal', group, { workspaceId: null });
  }
}

/** The workspaces from before that nothing is bound to any more. */
export function removeUnboundWorkspaces(draft: Draft): void {
  const bound = new Set(
    draft.state.bindingsOf.entries().flatMap(([, all]) => all.map(({ workspaceId }) => workspaceId)),
  );
  draft.remove(
    'workspace',
    draft.before.workspaces.values().filter(({ id }) => !bound.has(id)),
  );
}

/** What someone had put here and the first sync takes away. */
export function lossesIn(changes: readonly Change[], setUpLastId: number): Change[] {
  return changes.filter(({ type, before, after }) => {
    if (!before || after) return false;
    if (type === 'detail') return before.section === 'policy';
    return before.id > setUpLastId && (type === 'securable' || type === 'grant' || type === 'membership');
  });
}
