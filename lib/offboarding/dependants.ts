import { runsWithOwnersRights } from '@/lib/evaluator/authority';
import type { Securable } from '@/lib/evaluator/facts';
import { runsBody } from '@/lib/evaluator/requirements';
import { privilegeToRead, sharesHolding } from '@/lib/evaluator/sharing';
import { runsAsCaller } from '@/lib/evaluator/sources';
import type { Viewer } from '@/lib/evaluator/viewer';

/**
 * What works by a leaver's rights: their own views, routines and shares, mapped to null, and at any depth what draws
 * on those, mapped to the one that it draws on. It goes through nothing whose metadata the viewer may not read.
 */
export function dependantsOf(viewer: Viewer, owned: readonly Securable[]): Map<Securable, Securable | null> {
  const { state, context } = viewer;
  const usesTheirRights = (object: Securable): boolean =>
    runsWithOwnersRights(object) && object.kind !== 'MODEL' && !runsAsCaller(object);
  const found = new Map<Securable, Securable | null>(owned.filter(usesTheirRights).map((object) => [object, null]));
  // A Map's iterator also visits what is added on the way.
  for (const object of found.keys()) {
    if (!viewer.readsMetadata(object)) continue;
    const reading = privilegeToRead(object);
    const shares = reading && runsBody(object, reading) ? sharesHolding(context, object) : [];
    const readers = state.sourcesAt
      .at(object.id)
      .filter(({ privilege }) => runsBody(object, privilege))
      .map(({ securableId }) => state.securable(securableId));
    for (const next of [...readers, ...shares]) {
      if (!found.has(next) && viewer.readsMetadata(next)) found.set(next, object);
    }
  }
  return found;
}
