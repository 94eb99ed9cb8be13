import { nameHolder } from '@/lib/commands/securables';
import { METASTORE_ID } from '@/lib/evaluator/facts';
import { memo } from '@/lib/evaluator/memo';
import { lookUpPrincipal } from '@/lib/evaluator/names';
import type { State } from '@/lib/evaluator/state/state';
import type { Seen } from '../crawl/reading';
import type { Observed } from '../push/observed';

/** The mirror's id for a name that upstream uses, where renames make that another than `lookUpPrincipal` gives. */
export type Renames = ReadonlyMap<string, number | undefined>;

/** What a reading says of the mirror's objects, for the changes that wait for upstream. */
export function observe(objects: ReadonlyMap<number, Seen>, renames: Renames): Pick<Observed, 'holds' | 'ownerOf'> {
  const idOf = (state: State, name: string): number | undefined =>
    renames.has(name) ? renames.get(name) : lookUpPrincipal(state, name)?.id;
  const held = new Map<number, Set<string>>();
  return {
    holds(state, securableId, granteeId, privilege) {
      const seen = objects.get(securableId);
      if (!seen?.grants) return undefined;
      const { kind, grants, grantsAreWhole } = seen;
      const granteeOf = (name: string): number | undefined =>
        kind === 'SHARE' ? nameHolder(state, METASTORE_ID, 'RECIPIENT', name)?.id : idOf(state, name);
      const pairs = memo(
        held,
        securableId,
        () => new Set(grants.map((g) => `${granteeOf(g.principal)} ${g.privilege}`)),
      );
      return pairs.has(`${granteeId} ${privilege}`) || (grantsAreWhole ? false : undefined);
    },
    ownerOf(state, securableId) {
      const owner = objects.get(securableId)?.owner;
      return owner === undefined ? undefined : idOf(state, owner);
    },
  };
}
