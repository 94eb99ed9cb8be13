import type { Context } from '../context';
import type { Securable } from '../facts';
import type { Need } from '../holding';
import { countsIn } from '../identities';
import { placeOf, type Place } from '../place';
import { reasonsFor } from '../reasons';
import { bindingAllows, runsBody, workspacesToTry } from '../requirements';
import { bodyCheckersOf, runsAsCaller, type BodyChecker, type SourceFault } from '../sources';
import type { Viewer } from '../viewer';
import type { Finding, Rule } from './finding';
import { dropping, grantToOwner, newOwner } from './fixes';
import { scanObjects } from './scan';
import { nameOf } from './words';

interface Breakage {
  readonly place: Place;
  readonly workspaceId: number;
  readonly faults: SourceFault[];
  /** The grants to its owner that would mend it; null if none would. */
  readonly missing: Need[] | null;
}

function breakageIn({ state }: Context, checker: BodyChecker, workspaceId: number, place: Place): Breakage {
  const { object } = place;
  if (runsAsCaller(object) || object.ownerId === null) {
    // With no known runner, only a source that is gone is sure to stop it.
    const lost = runsAsCaller(object) ? state.sourcesOf.at(object.id).filter(({ targetId }) => targetId === null) : [];
    return { place, workspaceId, faults: lost.map((source) => ({ source, cause: 'DROPPED' })), missing: null };
  }
  const { faults } = checker.check(object, null);
  const wouldRun = ({ source, cause }: SourceFault): boolean => {
    if (cause !== 'MISSING') return false;
    const target = state.securable(source.targetId as number);
    return !runsBody(target, source.privilege) || checker.check(target, object.ownerId).faults.length === 0;
  };
  const isMendable = countsIn(state.principal(object.ownerId), workspaceId) && faults.every(wouldRun);
  const missing = isMendable ? faults.flatMap((fault) => (fault.cause === 'MISSING' ? fault.missing : [])) : null;
  return { place, workspaceId, faults, missing };
}

function breakageInWords(viewer: Viewer, { place, workspaceId, faults }: Breakage): string {
  if (runsAsCaller(place.object)) {
    return `The ${nameOf(viewer.state, place.object)} fails for every caller, since a source of it is gone.`;
  }
  const [reason] = reasonsFor(viewer, viewer.principal, place, { workspaceId, unmet: [{ code: 'DEFINER', faults }] });
  return reason?.message as string;
}

/** Judges bodies, each once. Valid while the state stays as it is. */
function bodyJudge(context: Context): (place: Place) => Finding<Breakage> | null {
  const { state } = context;
  const checkerFor = bodyCheckersOf(context);
  return (place) => {
    const { object } = place;
    const privilege = place.shape.actions.find((each) => runsBody(object, each));
    if (!privilege) return null;
    const tries = workspacesToTry(context, place, privilege, [])
      .filter((id) => bindingAllows(state, id, place, privilege))
      .map((id) => breakageIn(context, checkerFor(id), id, place))
      .sort((a, b) => a.faults.length - b.faults.length);
    if (!tries[0]?.faults.length) return null;
    const evidence = tries.find(({ missing }) => missing) ?? tries[0];
    return {
      type: 'broken-view',
      key: `broken-view-${object.id}`,
      severity: 'medium',
      object,
      principal: object.ownerId === null ? null : state.principal(object.ownerId),
      factors: [object.ownerId ?? 0, ...evidence.faults.map(({ source }) => source.id)],
      evidence,
    };
  };
}

/** A view or routine whose body cannot run from any workspace that reaches it. */
export const brokenView: Rule<Breakage> = {
  find: (context) => scanObjects(context, bodyJudge(context)),
  persists: (context, object) => bodyJudge(context)(placeOf(context.state, object)) !== null,
  tell(viewer, { object, principal: owner, evidence }) {
    const { faults, missing } = evidence;
    const targets = faults.map(({ source }): Securable | undefined =>
      viewer.state.securables.get(source.targetId ?? 0),
    );
    const mayDetail = (target: Securable | undefined): boolean =>
      target !== undefined && (viewer.readsMetadata(target) || viewer.subject.holder().is(object.ownerId));
    // To whoever may not know of the drop, the fixes must look as they would for a hidden source.
    const isGone = faults.some(({ source }) => source.lostName !== null && viewer.knowsDropped(source.lostName));
    return {
      reason: breakageInWords(viewer, evidence),
      fixes: [
        ...(owner && missing && targets.every(mayDetail) ? grantToOwner(viewer, owner, missing) : []),
        ...(isGone || runsAsCaller(object) ? [] : [newOwner(viewer, object)]),
        dropping(viewer, object),
      ],
    };
  },
};
