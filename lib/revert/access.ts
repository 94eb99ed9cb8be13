import { ensureGrant } from '@/lib/commands/grants';
import { enforce, refusalToImport } from '@/lib/evaluator/authority';
import type { Binding, Grant } from '@/lib/evaluator/facts';
import { isPastItsEnd } from '@/lib/evaluator/holding';
import { levelsOf } from '@/lib/evaluator/names';
import { placeOf } from '@/lib/evaluator/place';
import type { Undoing } from './undoing';

/** The privileges that the right to manage can rest on. */
const ENABLING = ['MANAGE', 'USE CATALOG', 'USE SCHEMA', 'ALL PRIVILEGES', 'USE SHARE', 'SET SHARE PERMISSION'];

/** Puts back the isolation and bindings that let more through, or else those that let less. */
export async function restoreBindings(undoing: Undoing, direction: 'opening' | 'closing'): Promise<void> {
  const isClosing = direction === 'closing';
  for (const { before, after } of undoing.edited('securable')) {
    if (before.isolated === after.isolated || before.isolated !== isClosing) continue;
    await undoing.run({ type: 'setIsolation', object: undoing.ref(before.id), isolated: before.isolated });
  }
  for (const { before, after } of undoing.changes('binding')) {
    const { securableId, workspaceId } = (before ?? after) as Binding;
    if (!undoing.survives(securableId) || (!before || before.readOnly) !== isClosing) continue;
    const pair = { object: undoing.ref(securableId), workspace: undoing.state.workspaces.get(workspaceId)?.name ?? '' };
    await undoing.run(before ? { type: 'bind', ...pair, readOnly: before.readOnly } : { type: 'unbind', ...pair });
  }
}

export async function restoreGrants(undoing: Undoing): Promise<void> {
  const { draft, state, removedIds } = undoing;
  for (const grant of undoing.removed('grant')) {
    const { securableId, granteeId, privilege, expiresAt } = grant;
    if (isPastItsEnd(grant, draft.now)) {
      undoing.leftOut.ended++;
      continue;
    }
    if (undoing.isOrphaned(securableId, granteeId)) continue;
    const object = undoing.object(securableId);
    const recipient = object.kind === 'SHARE';
    const grantee = recipient ? undoing.object(granteeId) : undoing.principal(granteeId);
    const { lastId } = state;

    if (removedIds.has(securableId) || (recipient && removedIds.has(granteeId))) {
      // Part of the dropped object, which the metastore admin has just brought back.
      ensureGrant(draft, securableId, grantee.id, privilege, grant);
      await undoing.pace();
    } else if (placeOf(state, object).shape.privileges.some((known) => known === privilege)) {
      await undoing.run({
        type: 'grant',
        object: undoing.ref(securableId),
        privileges: [privilege],
        grantee: recipient ? undoing.ref(granteeId).name : grantee.name,
        recipient,
        until: expiresAt ?? undefined,
      });
    } else {
      // Only an import brings a privilege that does not apply.
      enforce(refusalToImport(draft.viewer()));
      ensureGrant(draft, securableId, grantee.id, privilege, { expiresAt });
    }
    if (state.lastId > lastId && grantee.id === granteeId) giveOldId(undoing, grant);
  }
}

/** To the grant just made, so that the entry that first made it can be reverted next, and an import knows a default. */
function giveOldId({ draft, state }: Undoing, { id, securableId }: Grant): void {
  const made = state.grantsOn(securableId).findLast((grant) => grant.id === state.lastId) as Grant;
  const restored: Grant = { ...made, id };
  draft.remove('grant', [made]);
  draft.restore('grant', restored);
}

/** Removes the entry's grants, but for those that the actor's own rights may rest on, which it gives back. */
export async function removeOthersGrants(undoing: Undoing): Promise<Grant[]> {
  const own: Grant[] = [];
  for (const grant of undoing.added('grant')) {
    if (!undoing.survives(grant.securableId, grant.granteeId)) continue;
    if (ENABLING.includes(grant.privilege) && undoing.isActor(grant.granteeId)) own.push(grant);
    else await removeGrant(undoing, grant);
  }
  return own;
}

function removeGrant(undoing: Undoing, { id, securableId }: Grant): Promise<void> {
  return undoing.run({ type: 'removeGrant', object: undoing.ref(securableId), grantId: id });
}

/** From the leaves up, and MANAGE last on each level, so that the actor gives up each right after its last use. */
export async function restoreOwners(undoing: Undoing, ownGrants: readonly Grant[]): Promise<void> {
  const { draft, state } = undoing;
  const transfer = async (id: number, ownerId: number | null): Promise<void> => {
    if (ownerId !== null) {
      return undoing.run({ type: 'setOwner', object: undoing.ref(id), owner: undoing.principal(ownerId).name });
    }
    // Only an import leaves an owner unknown.
    enforce(refusalToImport(draft.viewer()));
    draft.edit('securable', undoing.object(id), { ownerId });
    await undoing.pace();
  };
  const steps = [
    ...ownGrants.map((grant) => ({
      id: grant.securableId,
      order: grant.privilege === 'MANAGE' ? 2 : 0,
      take: () => removeGrant(undoing, grant),
    })),
    ...undoing
      .edited('securable')
      .filter(({ before, after }) => before.ownerId !== after.ownerId)
      .map(({ before: { id, ownerId } }) => ({ id, order: 1, take: () => transfer(id, ownerId) })),
  ].map((step) => ({ ...step, depth: levelsOf(state, undoing.object(step.id)).length }));
  for (const { take } of steps.sort((a, b) => b.depth - a.depth || a.order - b.order)) await take();
}
