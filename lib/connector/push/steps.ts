import { Draft } from '@/lib/commands/draft';
import { ensureGrant, grantsOf } from '@/lib/commands/grants';
import type { Grant } from '@/lib/evaluator/facts';
import type { Step } from '@/lib/evaluator/outbox';
import type { State } from '@/lib/evaluator/state/state';
import { accessDifferences, type ObjectDifference } from '@/lib/export/difference';
import { Pacer } from '@/lib/pacer';

/** False once its object or its principal has left the mirror. */
export function isPossible(state: State, { securableId, principalId }: Step): boolean {
  return Boolean(
    state.securables.get(securableId) && (state.principals.get(principalId) ?? state.securables.get(principalId)),
  );
}

/** The mirror's grants behind the one privilege that upstream knows: a standing one, and any number with an end. */
export function grantsBehind(state: State, { securableId, principalId, privilege }: Step): Grant[] {
  return grantsOf(state, securableId, principalId).filter((grant) => grant.privilege === privilege);
}

/** Whether the mirror has the privilege or the owner that a step is about. */
export function isMirrored(state: State, step: Step): boolean {
  if (step.action === 'transfer') return state.securable(step.securableId).ownerId === step.principalId;
  return grantsBehind(state, step).length > 0;
}

export function grantsRemovedBy(state: State, step: Step): Grant[] {
  return step.action === 'revoke' ? grantsBehind(state, step).filter(({ id }) => id === (step.grantId ?? id)) : [];
}

/** Without asking who may. */
export function takeStep(draft: Draft, step: Step, requestId: string | null = null): void {
  const { action, securableId, principalId, privilege, expiresAt } = step;
  if (action === 'grant') ensureGrant(draft, securableId, principalId, privilege, { expiresAt, requestId });
  else if (action === 'revoke') draft.remove('grant', grantsRemovedBy(draft.state, step));
  else draft.edit('securable', draft.state.securable(securableId), { ownerId: principalId });
}

/** Runs `work` on a draft that has taken the steps, and that nothing saves. */
export function afterSteps<Result>(
  state: State,
  steps: readonly Step[],
  work: (draft: Draft) => Result | Promise<Result>,
): Promise<Result> {
  const setting = { actor: { principalId: null }, now: 0, readDetails: () => Promise.resolve([]) };
  return Draft.open(state, setting, async (draft) => {
    const pacer = new Pacer();
    for (const step of steps) {
      if (isPossible(draft.state, step)) takeStep(draft, step);
      await pacer.pause();
    }
    return work(draft);
  });
}

/** What upstream must do for the steps, if it holds what `state` does. */
export function differencesFor(state: State, steps: readonly Step[]): Promise<ObjectDifference[]> {
  return afterSteps(state, steps, (draft) => accessDifferences(state, draft.state, draft.changes()));
}
