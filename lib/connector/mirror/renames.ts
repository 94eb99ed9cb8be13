import { impliedKind } from '@/lib/commands/principals';
import { memo } from '@/lib/evaluator/memo';
import { lookUpPrincipal } from '@/lib/evaluator/names';
import type { State } from '@/lib/evaluator/state/state';
import { Pacer } from '@/lib/pacer';
import { isUpstreamError, unlessForbidden } from '../client/errors';
import type { Scim, UpstreamPrincipal } from '../client/scim';
import type { Calls } from '../crawl/calls';
import { keyOf, lack, walk, type Reading, type Seen } from '../crawl/reading';
import type { UpstreamIds } from './upstream-ids';

/** The name under which the mirror will know a principal, by upstream's id for it. */
type NameOf = (principal: UpstreamPrincipal) => string | undefined;

/**
 * Puts the known name for one that upstream has given a principal since its principals were listed. The new one would
 * read as a revoke and a grant, and a timed grant would lose its end. `listed` are the names that need no asking.
 */
export function renameUndoer(
  state: State,
  scim: Scim,
  nameOf: NameOf,
  listed: ReadonlySet<string> = new Set(),
): (seen: Seen) => Promise<void> {
  const asked = new Map<string, Promise<string>>();
  const ask = async (name: string): Promise<string> => {
    const found = await unlessForbidden(scim.named(impliedKind(name), name));
    return (found && nameOf(found)) ?? name;
  };
  const knownAs = (name: string): string | Promise<string> =>
    listed.has(name) || lookUpPrincipal(state, name) ? name : memo(asked, name, () => ask(name));
  return async (seen) => {
    if (seen.owner !== undefined) seen.owner = await knownAs(seen.owner);
    for (const grant of seen.kind === 'SHARE' ? [] : (seen.grants ?? [])) {
      grant.principal = await knownAs(grant.principal);
    }
  };
}

/** The same for a sync, which may read an object long after the principals. Where asking fails, its grants stay. */
export async function undoLateRenames(
  state: State,
  calls: Calls,
  { metastore, directory }: Reading,
  ids: UpstreamIds,
): Promise<void> {
  const listed = new Map(directory.principals.map((principal) => [keyOf(principal), principal.name]));
  const nameOf: NameOf = (found) => listed.get(keyOf(found)) ?? state.principals.get(ids.idOf(found) ?? 0)?.name;
  const undo = renameUndoer(state, calls.client.scim, nameOf, new Set(listed.values()));
  const objects: Seen[] = [];
  await walk(metastore, (seen) => void objects.push(seen));
  const pacer = new Pacer();
  for (const seen of objects) {
    if (pacer.isDue) await pacer.pause();
    const error = await calls.attempt(undo(seen));
    if (!isUpstreamError(error)) continue;
    Object.assign(seen, { grants: undefined, grantsAreWhole: false, owner: undefined });
    lack(seen, 'GRANTS', calls.note(null, error));
  }
}
