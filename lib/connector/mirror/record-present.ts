import type { Draft } from '@/lib/commands/draft';
import { ACCOUNT_USERS_ID } from '@/lib/evaluator/facts';
import { lookUpPrincipal } from '@/lib/evaluator/names';
import type { Store } from '@/lib/store/store';
import { driftIn, reasonFor, saveDrift } from '../drift/record';
import { lastReadOf } from '../lease';
import type { Present } from '../present';
import { AccessWriter, addMirrored } from './access';
import { changedSince } from './pass';
import { setStanding } from './principals';

/**
 * Records where the mirror differs from the reading, as drift. `settled` are the revisions that `settle` wrote from
 * the same reading. False if something was left alone because another writer changed it meanwhile.
 */
export async function mirrorAccess(store: Store, present: Present, settled: readonly number[]): Promise<boolean> {
  const [since, until] = [await lastReadOf(store), store.now()];
  const { result } = await store.write(
    { principalId: null, door: 'sync', reason: reasonFor(since, until) },
    async (draft) => {
      const overtaken = await changedSince(store.db, draft, present.observed.revision, settled);
      const isCurrent = (id: number): boolean => !overtaken.has(id);
      const access = new AccessWriter(draft);
      for (const [id, seen] of present.objects) {
        if (!isCurrent(id) || !draft.state.securables.get(id)) continue;
        access.setOwner(draft.state.securable(id), seen);
        access.setGrants(draft.state.securable(id), seen);
      }
      const peopleAreCurrent = [...present.people.keys()].every(
        (id) => isCurrent(id) && draft.state.principals.get(id),
      );
      if (peopleAreCurrent) mirrorPeople(draft, access, present);
      return {
        isCurrent: peopleAreCurrent && [...present.objects.keys()].every(isCurrent),
        drift: await driftIn(draft, since),
      };
    },
    {
      pastMirrorRule: 'sync',
      alongside: (tx, saved) =>
        saveDrift(tx, store.database.dialect, saved.result.drift, { revision: saved.revision, until }),
    },
  );
  return result.isCurrent;
}

/** Only the memberships among those that were read. */
function mirrorPeople(draft: Draft, access: AccessWriter, { people, groups }: Present): void {
  const { state } = draft;
  const keys = new Map<number, string | undefined>();
  for (const [id, found] of people) {
    const isActive = found ? found.active : false;
    if (state.principal(id).kind !== 'GROUP' && isActive !== undefined)
      setStanding(draft, state.principal(id), isActive);
    keys.set(id, found?.key);
  }
  const mirrored = groups.flatMap((group) => {
    if (group.isWorkspaceLocal || group.name === '') return [];
    const local = lookUpPrincipal(state, group.name) ?? addMirrored(draft, 'GROUP', group.name);
    if (local.kind !== 'GROUP' || local.id === ACCOUNT_USERS_ID) return [];
    keys.set(local.id, group.key);
    return { local, members: new Set<string | undefined>(group.members) };
  });
  for (const { local, members } of mirrored) {
    for (const [id, key] of keys) {
      const membership = state.groupsOf.at(id).filter(({ groupId }) => groupId === local.id);
      if (members.has(key)) access.addMember(local, id);
      else draft.remove('membership', membership);
    }
  }
}
