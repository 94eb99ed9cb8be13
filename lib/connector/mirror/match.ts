import { nameHolder } from '@/lib/commands/securables';
import { METASTORE_ID, type Principal } from '@/lib/evaluator/facts';
import { lookUpPrincipal } from '@/lib/evaluator/names';
import type { State } from '@/lib/evaluator/state/state';
import type { UpstreamPrincipal } from '../client/scim';
import { walk, type Directory, type Seen } from '../crawl/reading';
import type { UpstreamIds } from './upstream-ids';

/** Sets the `id` of each object that the mirror already has: by upstream's id, and failing that by name. */
export async function matchObjects(state: State, root: Seen, ids: UpstreamIds): Promise<Map<number, Seen>> {
  const matched = new Map<number, Seen>();
  const claim = (seen: Seen, id: number | undefined): void => {
    const isFree = id !== undefined && !matched.has(id) && state.securables.get(id) !== undefined;
    seen.id = isFree ? id : undefined;
    if (isFree) matched.set(id, seen);
  };
  await walk(root, (seen, parent) => claim(seen, parent ? ids.idOf(seen) : METASTORE_ID));
  // A catalog need not have an id, but its schemas never leave it.
  for (const catalog of (root.children ?? []).filter(({ id }) => id === undefined)) {
    const schemaId = catalog.children?.find(({ id }) => id !== undefined)?.id;
    if (schemaId !== undefined) claim(catalog, state.securable(schemaId).parentId);
  }
  await walk(root, (seen, parent) => {
    if (seen.id === undefined && parent?.id) claim(seen, nameHolder(state, parent.id, seen.kind, seen.name)?.id);
  });
  return matched;
}

/** The mirror's principals that upstream lists, each by its id. */
export function matchPrincipals(state: State, directory: Directory, ids: UpstreamIds): Map<number, UpstreamPrincipal> {
  const matched = new Map<number, UpstreamPrincipal>();
  const taken = new Set<UpstreamPrincipal>();
  const pass = (
    find: (upstream: UpstreamPrincipal) => Principal | undefined,
    fits: (local: Principal) => boolean,
  ): void => {
    for (const upstream of directory.principals) {
      const local = taken.has(upstream) ? undefined : find(upstream);
      if (local?.kind !== upstream.kind || matched.has(local.id) || !fits(local)) continue;
      matched.set(local.id, upstream);
      taken.add(upstream);
    }
  };
  const byName = ({ name }: UpstreamPrincipal): Principal | undefined => lookUpPrincipal(state, name);
  // An admin goes by name alone, or renaming someone upstream would hand the role to another address.
  pass(byName, ({ accountAdmin }) => accountAdmin);
  pass(
    (upstream) => state.principals.get(ids.idOf(upstream) ?? 0),
    ({ accountAdmin }) => !accountAdmin,
  );
  // A new person under an old name must not get the old one's password and tokens.
  pass(byName, ({ id, kind }) => kind === 'GROUP' || ids.keyAt(id) === undefined);
  return matched;
}
