import { fail } from '@/lib/evaluator/errors';
import { removeOthersGrants, restoreBindings, restoreGrants, restoreOwners } from './access';
import { requireAsLeft } from './as-left';
import { formerDependants, restoreDependants } from './dependants';
import { restoreDetails } from './details';
import { dropGovernedTags, finishPrincipals, restoreGovernedTags, restorePrincipals } from './directory';
import { formersOf } from './former';
import { dropCreatedObjects, restoreLinks, restoreNames } from './objects';
import { removeFoundations, requireRestorer, restoreObjects } from './restore';
import type { Undoing } from './undoing';

/** Refuses what nothing in Grantline can take back. */
export function requireRevertible(undoing: Undoing): void {
  const [workspace] = undoing.added('workspace');
  if (workspace) {
    fail(
      'INVALID',
      `This entry created workspace ${workspace.name}. A workspace cannot be dropped, so it cannot be reverted.`,
    );
  }
  const count = (detail: { value: string } | null): number => (JSON.parse(detail?.value ?? '[]') as unknown[]).length;
  for (const { before, after } of undoing.changes('detail')) {
    if (after?.section !== 'versions' || !undoing.survives(after.securableId) || count(before) === count(after))
      continue;
    fail('INVALID', 'This entry added a version to a model. A version cannot be removed, so it cannot be reverted.');
  }
}

/**
 * Adds to the draft what undoes the entry, as commands that are authorized like any others. Names are freed before they
 * are taken, and what gives rights comes before what takes them away, since the actor's own may be among them.
 */
export async function undo(undoing: Undoing): Promise<void> {
  await requireAsLeft(undoing);
  const formers = formersOf(undoing);
  const dependants = formerDependants(undoing);
  requireRestorer(undoing, formers);

  await restoreBindings(undoing, 'opening');
  removeFoundations(undoing);
  await dropCreatedObjects(undoing);
  await dropGovernedTags(undoing);
  await restorePrincipals(undoing);
  await restoreNames(undoing);
  await restoreObjects(undoing, formers);
  await restoreDependants(undoing, dependants);
  await restoreGrants(undoing);
  await restoreDetails(undoing, formers);
  await restoreLinks(undoing);
  await restoreGovernedTags(undoing);

  const ownGrants = await removeOthersGrants(undoing);
  await restoreBindings(undoing, 'closing');
  await restoreOwners(undoing, ownGrants);
  await finishPrincipals(undoing);
}
