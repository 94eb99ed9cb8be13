// The store keeps whatever facts a draft holds, so its tests make them by hand and stay apart from the rules.
import type { Draft } from '@/lib/commands/draft';
import type { Author } from '@/lib/commands/metastore';
import { METASTORE_ID, type Principal, type Securable } from '@/lib/evaluator/facts';
import type { State } from '@/lib/evaluator/state/state';
import { openTestStore } from '.';

export const SETUP: Author = { principalId: null, door: 'setup' };

export function addObject(draft: Draft, kind: string, name: string, fields: Partial<Securable> = {}) {
  const plain = { subtype: null, ownerId: null, isolated: false, path: null, sourcesUnknown: false, filtered: false };
  return draft.add('securable', { kind, name, parentId: METASTORE_ID, ...plain, ...fields });
}

export function addPrincipal(draft: Draft, name: string, fields: Partial<Principal> = {}) {
  const plain = { active: true, accountAdmin: false, workspaceId: null, membersUnknown: false, localOnly: false };
  return draft.add('principal', { kind: 'USER', name, ...plain, ...fields });
}

/** At revision 1, with the metastore and `account users`. */
export async function openBareStore(...options: Parameters<typeof openTestStore>) {
  const opened = await openTestStore(...options);
  await opened.store.write(SETUP, (draft) => {
    addObject(draft, 'METASTORE', 'metastore', { parentId: 0 });
    addPrincipal(draft, 'account users', { kind: 'GROUP' });
  });
  return opened;
}

export function catalogNames(state: State) {
  return state.childrenOf(METASTORE_ID).map((catalog) => catalog.name);
}

/** Everything that a state holds, in a form that does not depend on the order of loading. */
export function contentsOf(state: State) {
  const byId = (facts: { id: number }[]) => facts.sort((a, b) => a.id - b.id);
  const flat = (index: { entries(): [number, { id: number }[]][] }) =>
    byId(index.entries().flatMap(([, facts]) => facts));
  return {
    revision: state.revision,
    lastId: state.lastId,
    plain: [state.principals, state.workspaces, state.securables, state.governedTags].map((layer) =>
      byId(layer.values()),
    ),
    indexed: [state.membersOf, state.grantsTo, state.bindingsOf, state.sourcesOf, state.linksFrom].map(flat),
  };
}
