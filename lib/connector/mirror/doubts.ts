import type { State } from '@/lib/evaluator/state/state';
import { keyOf, walk, type Seen } from '../crawl/reading';
import { matchObjects } from './match';
import { observe } from './observe';
import type { UpstreamIds } from './upstream-ids';

/** The top-level objects, and the metastore, in which the reading drops, replaces or doubles an object, or lacks a timed grant. */
export async function doubtsIn(state: State, root: Seen, ids: UpstreamIds): Promise<Set<Seen>> {
  const matched = await matchObjects(state, root, ids);
  const { holds } = observe(matched, new Map());
  const keys = new Set<string>();
  const isInDoubt = (seen: Seen): boolean => {
    const { id, children, unlisted } = seen;
    const key = keyOf(seen);
    if (key && keys.has(key)) return true;
    if (key) keys.add(key);
    if (id === undefined) return false;
    if (key && key !== (ids.keyAt(id) ?? key)) return true;
    if (children && state.childrenOf(id).some((child) => !matched.has(child.id) && !unlisted?.has(child.kind)))
      return true;
    return state
      .grantsOn(id)
      .some(({ expiresAt, granteeId, privilege }) => expiresAt !== null && !holds(state, id, granteeId, privilege));
  };

  const doubted = new Set<Seen>();
  const tops = new Map<Seen | null, Seen>();
  await walk(root, (seen, parent) => {
    const top = tops.get(parent) ?? seen;
    if (parent && seen.children) tops.set(seen, top);
    if (isInDoubt(seen)) doubted.add(top);
  });
  return doubted;
}
