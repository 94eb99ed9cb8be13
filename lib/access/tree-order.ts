import type { Securable } from '@/lib/evaluator/facts';
import { levelsOf } from '@/lib/evaluator/names';
import { compareText } from '@/lib/evaluator/order';
import type { State } from '@/lib/evaluator/state/state';
import { sortKey } from '@/lib/paging';

/** Sorts as the tree does. */
export function treeKey(state: State, object: Securable): string {
  return sortKey(...levelsOf(state, object).flatMap(({ name, kind }) => [name, kind]));
}

export function inTreeOrder(state: State, objects: readonly Securable[]): Securable[] {
  const keyed = objects.map((object) => ({ object, key: treeKey(state, object) }));
  return keyed.sort((a, b) => compareText(a.key, b.key)).map(({ object }) => object);
}
