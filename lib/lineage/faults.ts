import type { Securable } from '@/lib/evaluator/facts';
import { placeOf } from '@/lib/evaluator/place';
import { reasonsFor } from '@/lib/evaluator/reasons';
import { runsBody } from '@/lib/evaluator/requirements';
import { shareDelivers } from '@/lib/evaluator/sharing';
import type { Viewer } from '@/lib/evaluator/viewer';
import type { Edge } from './edges';

/** Why no data flows along an edge, in the words that the viewer may hear; null if it does. */
export function faultOf(viewer: Viewer, { from, to, source }: Edge): string | null {
  const { state, subject, principal, context } = viewer;
  if (!source) {
    const [asset, holder] = [from.object, to.object] as [Securable, Securable];
    if (holder.kind !== 'SHARE' || shareDelivers(context, holder, asset)) return null;
    return `The owner of share ${holder.name} cannot read ${from.name}, so no recipient can.`;
  }
  const body = state.securable(source.securableId);
  const privilege = (['SELECT', 'EXECUTE', 'REFRESH'] as const).find((each) => runsBody(body, each));
  if (!privilege) return null;
  const place = placeOf(state, body);
  const { workspaceId } = subject.judge(privilege, place);
  const faults = subject.checkBody(body, workspaceId).faults.filter((fault) => fault.source.id === source.id);
  if (faults.length === 0) return null;
  const [reason] = reasonsFor(viewer, principal, place, { workspaceId, unmet: [{ code: 'DEFINER', faults }] });
  return reason?.message ?? null;
}
