import { allowedValuesOf } from '@/lib/commands/governed-tags';
import { enforce, refusalToImport } from '@/lib/evaluator/authority';
import type { Link, Membership, Principal } from '@/lib/evaluator/facts';
import { requirePrincipal } from '@/lib/evaluator/names';
import { Overtaken, type Undoing } from './undoing';

/** Principals' names are freed first, by those whose going cannot take the actor's rights with it. */
export async function restorePrincipals(undoing: Undoing): Promise<void> {
  const { state, draft } = undoing;
  const isIdle = ({ id, accountAdmin }: Principal): boolean =>
    !accountAdmin && state.ownedBy.count(id) === 0 && !undoing.isActor(id);
  await dropCreatedPrincipals(undoing, isIdle);

  const renamed = undoing.edited('principal').filter(({ before, after }) => before.name !== after.name);
  // By way of a spare name, since two may have traded theirs. It has the form that a user's must have.
  for (const { after } of renamed) await rename(undoing, after.id, `${spareName(after)}@principal.invalid`);
  for (const { before } of renamed) await rename(undoing, before.id, before.name);

  for (const { id, kind, name } of undoing.removed('principal')) {
    await undoing.run({ type: 'createPrincipal', kind, name });
    undoing.newIds.set(id, requirePrincipal(state, name).id);
  }
  await restoreFlags(undoing, true);
  for (const { id, membersUnknown } of formerPrincipals(undoing)) {
    if (undoing.principal(id).membersUnknown === membersUnknown) continue;
    // That a group's members are unknown, only an import can say. A group that comes back is no less unknown than it was.
    if (undoing.survives(id)) enforce(refusalToImport(draft.viewer()));
    draft.edit('principal', undoing.principal(id), { membersUnknown });
  }

  await removeMemberships(undoing, ({ groupId }) => !undoing.isActor(groupId));
  for (const membership of undoing.removed('membership')) {
    if (!undoing.isOrphaned(membership.groupId, membership.memberId)) await setMember(undoing, membership, true);
  }
}

/** What could cost the actor its own rights, and so comes last. */
export async function finishPrincipals(undoing: Undoing): Promise<void> {
  await removeMemberships(undoing, ({ id, memberId }) =>
    undoing.state.groupsOf.at(memberId).some((own) => own.id === id),
  );
  await dropCreatedPrincipals(undoing, () => true);
  await restoreFlags(undoing, false);
}

export function spareName({ id }: { id: number }): string {
  return `_reverting_${id}`;
}

function rename(undoing: Undoing, id: number, to: string): Promise<void> {
  const { kind, name } = undoing.principal(id);
  return undoing.run({ type: kind === 'USER' ? 'renameUser' : 'renameGroup', name, to });
}

/** With the actor last. */
function formerPrincipals(undoing: Undoing): Principal[] {
  const former = undoing.changes('principal').flatMap(({ before }) => before ?? []);
  const isActor = ({ id }: Principal): number => Number(id === undoing.draft.actor.principalId);
  return former.sort((a, b) => isActor(a) - isActor(b));
}

async function dropCreatedPrincipals(undoing: Undoing, isDue: (principal: Principal) => boolean): Promise<void> {
  for (const principal of undoing.added('principal')) {
    if (!undoing.state.principals.get(principal.id) || !isDue(principal)) continue;
    await undoing.run({ type: 'dropPrincipal', kind: principal.kind, name: principal.name });
  }
}

/** Turns on what was on, or off what was off. */
async function restoreFlags(undoing: Undoing, to: boolean): Promise<void> {
  for (const former of formerPrincipals(undoing)) {
    const { name, active, accountAdmin } = undoing.principal(former.id);
    if (former.accountAdmin === to && accountAdmin !== to) {
      await undoing.run({ type: 'setAccountAdmin', name, accountAdmin: to });
    }
    if (former.active === to && active !== to) await undoing.run({ type: 'setActive', name, active: to });
  }
}

async function removeMemberships(undoing: Undoing, isDue: (membership: Membership) => boolean): Promise<void> {
  const added = undoing.added('membership').filter(({ groupId, memberId }) => undoing.survives(groupId, memberId));
  for (const membership of added.filter(isDue)) await setMember(undoing, membership, false);
}

function setMember(undoing: Undoing, { groupId, memberId }: Membership, present: boolean): Promise<void> {
  const [group, member] = [undoing.principal(groupId).name, undoing.principal(memberId).name];
  return undoing.run({ type: 'setMember', group, member, present });
}

/** Before objects' tags are put back, which a newer governed tag might not allow. */
export async function dropGovernedTags(undoing: Undoing): Promise<void> {
  for (const link of undoing.added('link')) {
    if (link.kind === 'ASSIGN' && undoing.survives(link.fromId, link.toId)) await setAssigner(undoing, link, false);
  }
  for (const { key } of undoing.added('governedTag')) await undoing.run({ type: 'dropGovernedTag', key });
}

export async function restoreGovernedTags(undoing: Undoing): Promise<void> {
  for (const { before } of undoing.edited('governedTag')) {
    await undoing.run({ type: 'setAllowedValues', key: before.key, values: allowedValuesOf(before) });
  }
  for (const tag of undoing.removed('governedTag')) {
    await undoing.run({ type: 'createGovernedTag', key: tag.key, values: allowedValuesOf(tag) });
  }
  for (const link of undoing.removed('link')) if (link.kind === 'ASSIGN') await setAssigner(undoing, link, true);
}

function setAssigner(undoing: Undoing, { fromId, toId }: Link, present: boolean): Promise<void> {
  const tags = [...undoing.removed('governedTag'), ...undoing.state.governedTags.values()];
  const key = tags.find(({ id }) => id === toId)?.key;
  if (key === undefined) throw new Overtaken(null, { id: toId });
  return undoing.run({ type: 'setTagAssigner', key, principal: undoing.principal(fromId).name, present });
}
