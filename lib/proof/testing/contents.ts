import { censusOf } from '@/lib/evaluator/census';
import { identitiesOf } from '@/lib/evaluator/identities';
import { placeOf, type Place } from '@/lib/evaluator/place';
import { Index } from '@/lib/evaluator/state/fact-index';
import { Layer } from '@/lib/evaluator/state/layer';
import type { State } from '@/lib/evaluator/state/state';

const byJson = (items: Iterable<unknown>): string[] => Array.from(items, (item) => JSON.stringify(item)).sort();

/**
 * Everything that a state holds, in a form that does not depend on the order in which it came. Asking also fills the
 * state's caches, so one that is not dropped after a change shows up at the next comparison.
 */
export function contentsOf(state: State): Record<string, string[]> {
  const fields = Object.entries(state).filter(([name]) => name !== 'children');
  const layers = fields.flatMap(([name, field]) => {
    if (field instanceof Layer) return [[name, byJson(field.entries())]];
    if (!(field instanceof Index)) return [];
    return [[name, byJson(field.entries().map(([key, facts]) => [key, field.count(key), byJson(facts)]))]];
  });
  // A field of a new sort must not go uncompared. The others are the two counters, the three caches, `origin`,
  // `upstream` and `sharesIndexes`.
  if (fields.length - layers.length !== 8) throw new Error('The state has a field that this comparison leaves out.');
  const census = censusOf(state);
  const membersOf = (id: number): number[] => {
    const crowd = census.active.clone();
    crowd.clear();
    census.addHolder(state, crowd, id, -1);
    return census.roster.peopleIn(crowd).map((person) => person.id);
  };
  const isStale = (place: Place | null): boolean =>
    place !== null && (place.object !== state.securable(place.object.id) || isStale(place.parent));
  return {
    ...Object.fromEntries(layers),
    upstream: byJson([state.upstream]),
    children: byJson(state.children.entries().map(([id]) => [id, state.childrenOf(id)])),
    stalePlaces: byJson(state.securables.values().filter((object) => isStale(placeOf(state, object)))),
    directory: byJson(state.sortedPrincipals().map(({ id }, place) => [place, identitiesOf(state, id), membersOf(id)])),
  };
}
