import { censusOf } from '@/lib/evaluator/census';
import { identitiesOf } from '@/lib/evaluator/identities';
import { Layer } from '@/lib/evaluator/state/layer';
import type { State } from '@/lib/evaluator/state/state';

const byJson = (items: Iterable<unknown>): string[] => Array.from(items, (item) => JSON.stringify(item)).sort();

/**
 * Everything that a state holds, in a form that does not depend on the order in which it came. Asking also fills the
 * state's caches, so one that is not dropped after a change shows up at the next comparison.
 */
export function contentsOf(state: State): Record<string, string[]> {
  const plain = (value: object): unknown => (value instanceof Map ? byJson(value.values()) : value);
  const layers = Object.entries(state).filter(([name, field]) => field instanceof Layer && name !== 'children');
  const census = censusOf(state);
  const membersOf = (id: number): number[] => {
    const crowd = census.active.clone();
    crowd.clear();
    census.addHolder(state, crowd, id, -1);
    return census.roster.peopleIn(crowd).map((person) => person.id);
  };
  return {
    ...Object.fromEntries(
      layers.map(([name, layer]) => [
        name,
        byJson((layer as Layer<unknown, object>).entries().map(([key, value]) => [key, plain(value)])),
      ]),
    ),
    children: byJson(state.children.entries().map(([id]) => [id, state.childrenOf(id)])),
    directory: byJson(
      state.sortedPrincipals().map(({ id }, place) => [place, identitiesOf(state, id).anywhere, membersOf(id)]),
    ),
  };
}
