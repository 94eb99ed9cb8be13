import { doubtsAboutUse } from './caveats';
import type { Securable, Source } from './facts';
import { placeOf } from './place';
import type { Privilege } from './privileges';
import { reasonsFor } from './reasons';
import { runsBody } from './requirements';
import type { Viewer } from './viewer';

export interface BodyHealth {
  /** Why the body cannot run, in the words that the viewer may hear. */
  broken: string | null;
  /** Why that could not be checked in full. */
  unchecked: string | null;
}

function privilegeThatRuns(object: Securable): Privilege | undefined {
  return (['SELECT', 'EXECUTE', 'REFRESH'] as const).find((each) => runsBody(object, each));
}

/** Whether a view's or routine's sources can be used, whatever the viewer's own privileges on it. */
export function healthOf(viewer: Viewer, object: Securable): BodyHealth {
  const place = placeOf(viewer.state, object);
  const privilege = privilegeThatRuns(object);
  if (!privilege || !viewer.seesSourcesOf(object)) return { broken: null, unchecked: null };
  const verdict = viewer.subject.judge(privilege, place);
  const reasons = reasonsFor(viewer, viewer.principal, place, verdict);
  const caveats = doubtsAboutUse(privilege, {
    filtered: false,
    bodyUnchecked: viewer.subject.checkBody(object, verdict.workspaceId).unchecked,
  });
  return {
    broken: reasons.find(({ code }) => code === 'DEFINER')?.message ?? null,
    unchecked: caveats.find(({ code }) => code === 'UNCHECKED_SOURCES')?.message ?? null,
  };
}

/** Why a body cannot use one of its sources, in the words that the viewer may hear; null if it can. */
export function faultOfSource(viewer: Viewer, source: Source): string | null {
  const { state, subject, principal } = viewer;
  const body = state.securable(source.securableId);
  const privilege = privilegeThatRuns(body);
  if (!privilege) return null;
  const place = placeOf(state, body);
  const { workspaceId } = subject.judge(privilege, place);
  const faults = subject.checkBody(body, workspaceId).faults.filter((fault) => fault.source.id === source.id);
  if (faults.length === 0) return null;
  const [reason] = reasonsFor(viewer, principal, place, { workspaceId, unmet: [{ code: 'DEFINER', faults }] });
  return reason?.message ?? null;
}
