import type { Securable } from '../facts';
import type { Ground } from '../holding';
import { inWords, refOf } from '../names';
import type { State } from '../state/state';
import { listInWords } from '../words';

const MAX_EXAMPLES = 3;

export function nameOf(state: State, object: Securable): string {
  return inWords(refOf(state, object));
}

/** "a, b and 1,200 more". Only those that are named are put into words. */
export function examplesOf<Item>(items: readonly Item[], word: (item: Item) => string): string {
  if (items.length <= MAX_EXAMPLES) return listInWords(items.map(word));
  const named = items.slice(0, MAX_EXAMPLES - 1).map(word);
  return listInWords([...named, `${(items.length - named.length).toLocaleString('en')} more`]);
}

/** "ana has SELECT on table c.s.t", "ana owns table c.s.t". */
export function groundInWords(state: State, { holderId, level, grant }: Ground): string {
  const standing = grant ? `has ${grant.privilege} on` : 'owns';
  return `${state.principal(holderId).name} ${standing} ${nameOf(state, level.object)}`;
}
