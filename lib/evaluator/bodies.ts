import { doubtsAboutUse } from './caveats';
import type { Securable } from './facts';
import { placeOf } from './place';
import { reasonsFor } from './reasons';
import { runsBody } from './requirements';
import type { Viewer } from './viewer';

export interface BodyHealth {
  /** Why the body cannot run, in the words that the viewer may hear. */
  broken: string | null;
  /** Why that could not be checked in full. */
  unchecked: string | null;
}

/** Whether a view's or routine's sources can be used, whatever the viewer's own privileges on it. */
export function healthOf(viewer: Viewer, object: Securable): BodyHealth {
  const place = placeOf(viewer.state, object);
  const privilege = (['SELECT', 'EXECUTE', 'REFRESH'] as const).find((each) => runsBody(object, each));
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
