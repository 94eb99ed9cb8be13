import type { Draft } from '@/lib/commands/draft';
import { grantsOf } from '@/lib/commands/grants';
import { fail } from '@/lib/evaluator/errors';
import type { Change } from '@/lib/evaluator/facts';
import { fateOf, refusalBeforeFirstSync, refusalToEdit } from '@/lib/evaluator/mirror';
import type { Step } from '@/lib/evaluator/outbox';

/** The changes of a plan that upstream must make first. It fails if the plan edits anything else that is mirrored. */
export function carriedChanges(draft: Draft): Change[] {
  return draft.changes().filter((change) => {
    const fate = fateOf(change);
    if (fate === 'off') fail('NOT_APPLICABLE', refusalToEdit(draft.before, change.type) as string);
    requireKnownUpstream(draft, change);
    return fate === 'carried';
  });
}

/** Before a first sync nothing can be carried, not even a revoke that changes nothing here. */
export function requireSyncedOrLocal(draft: Draft): void {
  const refusal = refusalBeforeFirstSync(draft.before);
  if (refusal && (draft.revokes.length > 0 || draft.changes().some((change) => fateOf(change) !== 'local')))
    fail('NOT_APPLICABLE', refusal);
}

function requireKnownUpstream({ state }: Draft, { type, after }: Change): void {
  const gainerId = type === 'grant' ? after?.granteeId : type === 'securable' ? after?.ownerId : null;
  const gainer = state.principals.get(gainerId ?? 0);
  if (gainer?.localOnly)
    fail('INVALID', `The connected metastore has no active '${gainer.name}', who only signs in here.`);
}

/** Takes these changes out of the draft again, and gives them as steps, in the order in which they were authorized. */
export function divert(draft: Draft, changes: readonly Change[]): Step[] {
  const steps = new Map(
    changes.flatMap((change) => stepsFor(draft, change)).map((step) => [JSON.stringify(step), step]),
  );
  for (const { type, before, after } of changes) {
    if (after) draft.remove(type, [after]);
    if (before) draft.restore(type, before);
  }
  return [...steps.values()];
}

function stepsFor({ state }: Draft, { type, before, after }: Change): Step[] {
  const plain = { privilege: '', expiresAt: null, grantId: null };
  if (type === 'securable' && after?.ownerId)
    return [{ action: 'transfer', securableId: after.id, principalId: after.ownerId, ...plain }];
  if (type !== 'grant') return [];
  const steps: Step[] = [];
  if (before) {
    const { id, securableId, granteeId, privilege } = before;
    const staysHeld = grantsOf(state, securableId, granteeId).some((other) => other.privilege === privilege);
    const grantId = staysHeld ? id : null;
    steps.push({ action: 'revoke', securableId, principalId: granteeId, ...plain, privilege, grantId });
  }
  if (after) {
    const { securableId, granteeId, privilege, expiresAt } = after;
    steps.push({ action: 'grant', securableId, principalId: granteeId, ...plain, privilege, expiresAt });
  }
  return steps;
}
