import { restoreLostSources } from '@/lib/commands/definitions';
import { refusalToRestore } from '@/lib/evaluator/authority';
import type { Source } from '@/lib/evaluator/facts';
import { fullName } from '@/lib/evaluator/names';
import type { Undoing } from './undoing';

function presentOf({ state }: Undoing, { id, securableId }: Source): Source | undefined {
  return state.sourcesOf.at(securableId).find((source) => source.id === id);
}

/** The sources that lost or found their target by the entry and have not since, as they were before it. Ask first. */
export function formerDependants(undoing: Undoing): Source[] {
  return undoing
    .edited('source')
    .filter(({ after }) => presentOf(undoing, after)?.targetId === after.targetId)
    .map(({ before }) => before);
}

/** For anyone who may not restore, a source follows the rename that is undone, as it would follow any other. */
export async function restoreDependants(undoing: Undoing, formers: readonly Source[]): Promise<void> {
  const { draft, state } = undoing;
  if (refusalToRestore(draft.viewer())) return;
  for (const former of formers) {
    const source = presentOf(undoing, former);
    if (!source) continue;
    const target = former.targetId === null ? null : undoing.object(former.targetId);
    // By its present name, since its containers may have been renamed while it was gone.
    draft.edit('source', source, { targetId: null, lostName: target ? fullName(state, target) : former.lostName });
    if (target) restoreLostSources(draft, target);
    await undoing.pace();
  }
}
