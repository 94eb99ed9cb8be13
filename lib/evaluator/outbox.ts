import { refusalToGrant, refusalToRevoke, refusalToShareWith, refusalToTransfer, type Refusal } from './authority';
import { METASTORE_ID } from './facts';
import type { Viewer } from './viewer';

/** One thing that upstream is to do. */
export interface Step {
  action: 'grant' | 'revoke' | 'transfer';
  securableId: number;
  /** The grantee or the new owner. */
  principalId: number;
  /** Empty for a transfer. */
  privilege: string;
  expiresAt: number | null;
  /** The one grant that a revoke removes, which upstream feels only if no other gives the same. Null takes them all. */
  grantId: number | null;
}

export function seesStepsOn(viewer: Viewer, securableId: number): boolean {
  const object = viewer.state.securables.get(securableId);
  return object ? viewer.seesAllGrantsOn(object) : viewer.hasFullView;
}

/** A step is for whoever decided it, and whoever sees all the grants on its object. */
export function seesStep(viewer: Viewer, step: Step, actorId: number | null): boolean {
  return actorId === viewer.principal.id || seesStepsOn(viewer, step.securableId);
}

/** The rules of the command that the step came from. Its object and principal must exist. */
export function refusalToTake(viewer: Viewer, { action, securableId, principalId, privilege }: Step): Refusal {
  const { state, principal } = viewer;
  const object = state.securable(securableId);
  if (!principal.active) return 'Their account is deactivated.';
  if (action === 'revoke') return refusalToRevoke(viewer, object);
  if (action === 'transfer') return refusalToTransfer(viewer, object, state.principal(principalId));
  const recipient = state.securables.get(principalId);
  return refusalToGrant(viewer, object, privilege) ?? (recipient ? refusalToShareWith(viewer, recipient) : null);
}

/** A retry adds no rights, since the step is authorized again as those who decided it. */
export function refusalToRetry(viewer: Viewer, step: Step, actorId: number | null): Refusal {
  if (actorId === viewer.principal.id) return null;
  return refusalToRevoke(viewer, viewer.state.securables.get(step.securableId) ?? viewer.state.securable(METASTORE_ID));
}

export function refusalToCancel(viewer: Viewer, step: Step, actorId: number | null): Refusal {
  if (actorId === null) return 'An expiry cannot be cancelled. To keep the access, grant it again.';
  const { action, securableId, principalId } = step;
  const loserId = action === 'revoke' ? principalId : viewer.state.securables.get(securableId)?.ownerId;
  const isLoser = action !== 'grant' && viewer.subject.holder().is(loserId ?? null);
  if (isLoser && actorId !== viewer.principal.id) return 'Nobody cancels what another has decided to take from them.';
  return refusalToRetry(viewer, step, actorId);
}
