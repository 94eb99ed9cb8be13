import { seesPartsOf, type Wish } from '@/lib/evaluator/approval';
import { refOf, type ObjectRef } from '@/lib/evaluator/names';
import type { Privilege } from '@/lib/evaluator/privileges';
import type { Viewer } from '@/lib/evaluator/viewer';
import { partsOpenTo, waitingFor, type Progress } from './case';

const MAX_NAMED = 10;

export interface PartView {
  state: 'open' | 'approved';
  approvedBy: string[];
  /** How many more approvals it takes. */
  wanted: number;
  /** Some of those who are asked. */
  waitingFor: string[];
  /** The caller may approve it now. */
  yours: boolean;
}

/** What approving would do, and who is asked. All empty for a caller who may not know. */
export interface Routing {
  grants: (PartView & { privilege: Privilege; object: ObjectRef })[];
  joining: (PartView & { group: string }) | null;
  /** Everyone that some part waits for. */
  approvers: string[];
  /** Set when too few people may approve a part. */
  undecidable: string | null;
}

export const NO_ROUTING: Routing = { grants: [], joining: null, approvers: [], undecidable: null };

export function routingOf(viewer: Viewer, wish: Wish, progress: Progress): Routing {
  const { context, state } = viewer;
  const showsParts = wish.group !== null || seesPartsOf(viewer, wish);
  if (!showsParts) return NO_ROUTING;
  const own = partsOpenTo(viewer, wish, progress);
  const routing: Routing = { ...NO_ROUTING, grants: [] };
  const approvers = new Set<string>();
  for (const partState of progress.parts) {
    const { part, wanted, approvedBy } = partState;
    const asked = waitingFor(context, wish, partState, MAX_NAMED).map(({ name }) => name);
    const view: PartView = {
      state: wanted > 0 ? 'open' : 'approved',
      approvedBy: approvedBy.map(({ name }) => name).sort(),
      wanted,
      waitingFor: asked.slice(0, MAX_NAMED),
      yours: own.includes(part),
    };
    if ('group' in part) routing.joining = { group: part.group.name, ...view };
    else routing.grants.push({ privilege: part.privilege, object: refOf(state, part.object), ...view });
    for (const name of view.waitingFor) approvers.add(name);
    if (asked.length < wanted) {
      routing.undecidable = `Too few people may approve this: nobody decides a request that they made or that benefits them${wanted > 1 ? ', and it takes two' : ''}.`;
    }
  }
  return { ...routing, approvers: [...approvers] };
}
