import type { Principal } from './facts';
import type { Need } from './holding';
import { inWords, refOf, type ObjectRef } from './names';
import type { Place } from './place';
import type { Privilege } from './privileges';
import { reachFrom } from './requirements';
import { runsAsCaller, type SourceFault } from './sources';
import type { State } from './state/state';
import type { Unmet, Verdict } from './subject';
import type { Viewer } from './viewer';
import { listInWords } from './words';

/** One unmet requirement. `MISSING` also has the privilege and the object's kind and name. */
export type Reason =
  | { code: 'INACTIVE' | 'BINDING' | 'DEFINER'; message: string }
  | ({ code: 'MISSING'; message: string; privilege: Privilege } & ObjectRef);

const LOCAL_ONLY = 'is an admin of Grantline only: the connected metastore has no active principal of that name';

export function needInWords(state: State, { privilege, place }: Need): string {
  return `${privilege} on ${inWords(refOf(state, place.object))}`;
}

/** Words a refusal. The viewer must see `place`; no other hidden object is named. */
export function reasonsFor(viewer: Viewer, principal: Principal, place: Place, verdict: Verdict): Reason[] {
  const { state } = viewer;
  return verdict.unmet.map((unmet: Unmet): Reason => {
    switch (unmet.code) {
      case 'INACTIVE':
        return {
          code: unmet.code,
          message: `${principal.name} ${principal.active && principal.localOnly ? LOCAL_ONLY : 'is deactivated'}.`,
        };
      case 'BINDING':
        return { code: unmet.code, message: bindingInWords(viewer, place, verdict.workspaceId) };
      case 'MISSING': {
        const { privilege, place: on } = unmet.need;
        const message = `${principal.name} lacks ${needInWords(state, unmet.need)}.`;
        return { code: unmet.code, message, privilege, ...refOf(state, on.object) };
      }
      case 'DEFINER':
        return { code: unmet.code, message: faultsInWords(viewer, principal, place, unmet.faults) };
    }
  });
}

function bindingInWords({ state }: Viewer, { top }: Place, workspaceId: number): string {
  const name = inWords(refOf(state, top));
  const workspace = state.workspaces.get(workspaceId);
  if (!workspace) return `The ${name} is isolated and bound to no workspace.`;
  return reachFrom(state, workspaceId, top) === 'UNBOUND'
    ? `The ${name} is isolated and not bound to workspace ${workspace.name}.`
    : `The ${name} is read-only in workspace ${workspace.name}.`;
}

function faultsInWords(viewer: Viewer, caller: Principal, { object }: Place, faults: readonly SourceFault[]): string {
  const { state } = viewer;
  const runner = runsAsCaller(object)
    ? `its caller, ${caller.name}`
    : `its owner, ${state.principal(object.ownerId as number).name}`;
  const unnamed = 'a source that you cannot see is out of reach';
  const problems = faults.map((fault): string => {
    const { targetId, lostName } = fault.source;
    if (!viewer.seesSourcesOf(object)) return unnamed;
    // To others a dropped source must look like a hidden one.
    if (targetId === null)
      return viewer.knowsDropped(lostName as string) ? `its source ${lostName} was dropped` : unnamed;
    const target = state.securable(targetId);
    if (!viewer.sees(target)) return unnamed;
    const name = inWords(refOf(state, target));
    if (fault.cause === 'BINDING') return `the workspace cannot reach ${name}`;
    if (fault.cause !== 'MISSING') return `${name} cannot use its own sources`;
    const mayDetail =
      viewer.readsMetadata(target) || viewer.subject.holder().is(runsAsCaller(object) ? caller.id : object.ownerId);
    if (!mayDetail) return `${name} is out of reach`;
    return `${listInWords(fault.missing.map((need) => needInWords(state, need)))} ${fault.missing.length > 1 ? 'are' : 'is'} missing`;
  });
  return `The ${inWords(refOf(state, object))} runs with the rights of ${runner}, and ${listInWords([...new Set(problems)])}.`;
}
