import { fail } from '@/lib/evaluator/errors';
import { METASTORE_ID, type Principal } from '@/lib/evaluator/facts';
import { identitiesOf } from '@/lib/evaluator/identities';
import { inWords, levelsOf, refOf } from '@/lib/evaluator/names';
import type { State } from '@/lib/evaluator/state/state';
import { inBatches } from '@/lib/store/batches';
import type { Store } from '@/lib/store/store';
import type { UpstreamClient } from './client/client';
import { unlessForbidden } from './client/errors';
import type { UpstreamPrincipal } from './client/scim';
import { keyOf, type Seen } from './crawl/reading';
import { TokenSight } from './crawl/token-sight';
import { observe } from './mirror/observe';
import { renameUndoer } from './mirror/renames';
import type { Observed } from './push/observed';

/** What upstream holds right now for a few objects and principals, by the mirror's ids and under its names. */
export interface Present {
  observed: Observed;
  objects: Map<number, Seen>;
  /** Undefined for one that upstream does not list. */
  people: Map<number, UpstreamPrincipal | undefined>;
  /** Those that the people are or were in, at any depth, and whose members could be read. */
  groups: UpstreamPrincipal[];
}

type Keys = Map<number, string>;

/** Also reads each object's containers and the metastore. It fails if a call does, or if an object was replaced. */
export function readAccess(
  store: Store,
  client: UpstreamClient,
  wanted: { objectIds: readonly number[]; principalIds: readonly number[] },
): Promise<Present> {
  return store.read(async (state) => {
    const at = store.now();
    const levels = wanted.objectIds.flatMap((id) => levelsOf(state, state.securable(id)).map((level) => level.id));
    const objectIds = [...new Set([METASTORE_ID, ...levels])];
    const holderIds = objectIds.flatMap((id) => [
      state.securable(id).ownerId ?? 0,
      ...state.grantsOn(id).map(({ granteeId }) => granteeId),
    ]);
    const identityIds = wanted.principalIds.flatMap((id) => identitiesOf(state, id));
    const rows = await inBatches([...new Set([...objectIds, ...holderIds, ...identityIds])], (ids) =>
      store.db.upstreamId.findMany({ where: { factId: { in: ids } } }),
    );
    const keys: Keys = new Map(rows.map(({ factId, key }) => [factId, key]));

    const me = client.metastore.enforces ? await client.scim.me() : undefined;
    const { people, groups } = await readPeople(state, client, wanted.principalIds, keys, me);
    for (const object of objectIds.slice(1).map((id) => state.securable(id)))
      await client.learnSpelling(refOf(state, object), refOf(state, state.securable(object.parentId)));
    const objects = new Map(
      await Promise.all(objectIds.map(async (id) => [id, await readObject(state, client, id, keys)] as const)),
    );
    const sight = new TokenSight(client.metastore, me, groups);
    const overseen = new Set<number>();
    for (const [id, seen] of objects)
      if (sight.judge(seen, overseen.has(state.securable(id).parentId))) overseen.add(id);
    const namesByKey = new Map([...keys].map(([id, key]) => [key, state.principals.get(id)?.name]));
    const nameOf = (principal: UpstreamPrincipal): string | undefined => namesByKey.get(keyOf(principal) ?? '');
    await Promise.all([...objects.values()].map(renameUndoer(state, client.scim, nameOf)));
    for (const group of groups) group.name = nameOf(group) ?? group.name;

    const seesMembers = sight.seesMembers(overseen.has(METASTORE_ID), groups);
    const readGroups = groups.filter(({ members }) => seesMembers || members.length > 0);
    return {
      observed: {
        revision: state.revision,
        at,
        writing: client.settings.write,
        objectIds,
        ...observe(objects, new Map()),
      },
      objects,
      people,
      groups: readGroups,
    };
  });
}

async function readObject(state: State, client: UpstreamClient, id: number, keys: Keys): Promise<Seen> {
  const ref = refOf(state, state.securable(id));
  const [object, grants] = await Promise.all([
    client.readObject(ref),
    client.metastore.enforces ? client.readGrants(ref) : undefined,
  ]);
  if (object.key && keys.has(id) && keys.get(id) !== keyOf(object)) {
    fail('CONFLICT', `Upstream has replaced ${inWords(ref)} since the last sync. Sync, and decide again.`);
  }
  return { ...object, grants };
}

async function readPeople(
  state: State,
  { scim }: UpstreamClient,
  principalIds: readonly number[],
  keys: Keys,
  me: UpstreamPrincipal | undefined,
): Promise<Pick<Present, 'people' | 'groups'>> {
  const storedKey = ({ id, kind }: Principal): string | undefined => keys.get(id)?.slice(kind.length + 1);
  const people: Present['people'] = new Map();
  const groupKeys = new Set(me?.groups.map(({ key }) => key));
  for (const id of principalIds) {
    const principal = state.principal(id);
    const { kind, name, accountAdmin } = principal;
    const ask = async (): Promise<UpstreamPrincipal | undefined> => {
      const key = (accountAdmin ? undefined : storedKey(principal)) ?? (await scim.named(kind, name))?.key;
      return key === undefined ? undefined : scim.get(kind, key);
    };
    // Databricks tells only a workspace admin. For another credential the last sync's word stands.
    const found = await unlessForbidden(ask());
    if (found === null) continue;
    // One that was never listed may well exist in the account, so its absence is no news.
    if (found || keys.has(id)) people.set(id, found);
    for (const group of found?.groups ?? []) groupKeys.add(group.key);
    for (const groupId of identitiesOf(state, id)) {
      const groupKey = groupId === id ? undefined : storedKey(state.principal(groupId));
      if (groupKey) groupKeys.add(groupKey);
    }
  }
  const groups: UpstreamPrincipal[] = [];
  const idsByKey = new Map([...keys].map(([id, key]) => [key, id]));
  for (const key of scim.kinds.includes('GROUP') ? groupKeys : []) {
    const group = await unlessForbidden(scim.get('GROUP', key));
    if (group === null) continue;
    const mirrored = state.principals.get(idsByKey.get(`GROUP:${key}`) ?? 0);
    // A group that is gone has no members.
    const gone = {
      kind: 'GROUP' as const,
      key,
      active: true,
      members: [],
      groups: [],
      isAccountAdmin: false,
      isWorkspaceLocal: false,
    };
    if (group ?? mirrored) groups.push(group ?? { ...gone, name: mirrored?.name ?? '' });
    for (const above of group?.groups ?? []) groupKeys.add(above.key);
  }
  return { people, groups };
}
