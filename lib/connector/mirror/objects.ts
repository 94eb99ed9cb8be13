import type { Draft } from '@/lib/commands/draft';
import { eraseSecurables } from '@/lib/commands/drop';
import { addSecurable, nameHolder } from '@/lib/commands/securables';
import { METASTORE_ID, type Grant, type Securable } from '@/lib/evaluator/facts';
import { subtreeOf } from '@/lib/evaluator/place';
import type { State } from '@/lib/evaluator/state/state';
import { usesSources } from '../crawl/crawl';
import { keyOf, walk, type Failure, type Seen } from '../crawl/reading';
import type { Pass } from './pass';

/** Makes, moves, renames and drops objects. Gives those that were kept though they were not seen, and why. */
export async function mirrorObjects(pass: Pass, matched: ReadonlyMap<number, Seen>): Promise<Map<number, Failure>> {
  const { draft, reading, idEdits } = pass;
  const { state } = draft;
  const root = reading.metastore;
  // Under a name that no object can have, so that two can trade places.
  const setAside = (id: number, parentId: number): void =>
    void draft.edit('securable', state.securable(id), { parentId, name: `.${id}` });

  await walk(root, ({ id }, parent) => {
    if (id && parent && state.securable(id).parentId !== parent.id) setAside(id, METASTORE_ID);
  });

  const kept = new Map<number, Failure>();
  const doomed: Securable[] = [];
  await walk(root, (seen, parent) => {
    const rival = parent?.id === undefined ? undefined : nameHolder(state, parent.id, seen.kind, seen.name);
    if (rival && kept.delete(rival.id)) for (const object of subtreeOf(state, rival)) doomed.push(object);
    if (seen.id === undefined || !seen.children) return;
    for (const child of state.childrenOf(seen.id)) {
      if (matched.has(child.id)) continue;
      const cause = seen.unlisted?.get(child.kind);
      if (cause) kept.set(child.id, cause);
      else for (const object of subtreeOf(state, child)) doomed.push(object);
    }
  });
  // The id of one with timed grants is remembered, in case it returns.
  for (const { id } of doomed) if (timedGrantsOn(state, id).length === 0) idEdits.set(id, null);
  await eraseSecurables(draft, doomed);

  await walk(root, ({ id, name }, parent) => {
    if (id && parent && state.securable(id).name !== name) setAside(id, state.securable(id).parentId);
  });
  await walk(root, (seen, parent) => {
    if (parent) place(pass, seen, parent.id as number);
    else if (pass.isFirst) forgetEnds(draft, METASTORE_ID);
  });
  return kept;
}

function place({ draft, ids, idEdits, access, isFirst, returned }: Pass, seen: Seen, parentId: number): void {
  const { kind, subtype, name, isolated, path, filtered, owner } = seen;
  const fields = { kind, subtype, parentId, name, isolated, path, filtered };
  const key = keyOf(seen);
  if (seen.id === undefined) {
    const ownerId = owner === undefined ? null : access.principalId(owner);
    seen.id = addSecurable(draft, { ownerId, sourcesUnknown: usesSources(seen), ...fields }).id;
  } else {
    const object = draft.state.securable(seen.id);
    const said: Partial<Securable> = seen.browseOnly ? { parentId, name } : fields;
    const differs = Object.entries(said).some(([field, value]) => object[field as keyof Securable] !== value);
    if (differs) draft.edit('securable', object, said);
    const former = ids.keyAt(seen.id);
    if (isFirst || (key && former && key !== former)) forgetEnds(draft, seen.id);
  }
  if (key && key !== ids.keyAt(seen.id)) idEdits.set(seen.id, key);
  const formerId = ids.idOf(seen);
  if (formerId !== undefined && !draft.before.securables.get(formerId)) {
    returned.set(seen.id, formerId);
    idEdits.set(formerId, null);
  }
}

/** Grantline did not make the grants on this object upstream, so none of them may be ended as if it had. */
function forgetEnds(draft: Draft, securableId: number): void {
  draft.remove('grant', timedGrantsOn(draft.state, securableId));
}

function timedGrantsOn(state: State, securableId: number): Grant[] {
  return state.grantsOn(securableId).filter(({ expiresAt }) => expiresAt !== null);
}
