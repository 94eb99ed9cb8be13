import type { Securable } from '@/lib/evaluator/facts';
import { levelsOf } from '@/lib/evaluator/names';
import type { State } from '@/lib/evaluator/state/state';
import { sortKey } from '@/lib/paging';

/** Sorts as the tree does. */
export function treeKey(state: State, object: Securable): string {
  return sortKey(...levelsOf(state, object).flatMap(({ name, kind }) => [name, kind]));
}
