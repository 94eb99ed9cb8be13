/** What differs between two worlds, found by asking every question of both. Objects are told apart by id. */
import type { Principal, Securable } from '@/lib/evaluator/facts';
import { actionsOn } from './table';
import { bodyRuns, can, ownerReads, shareHolds, sharesGiving } from './using';
import { objectById, type World } from './world';

export interface AccessChange {
  change: 'gains' | 'loses';
  principal: Principal;
  privilege: string;
  object: Securable;
}

type Access = Omit<AccessChange, 'change'>;

function accessIn(world: World, workspaceId: number | null): Map<string, Access> {
  const people = world.principal.filter(({ kind }) => kind !== 'GROUP');
  return new Map(
    world.securable.flatMap((object) =>
      actionsOn(world, object).flatMap((privilege) =>
        people
          .filter((principal) => can({ world, principal, workspaceId }, privilege, object))
          .map((principal) => [`${principal.id} ${privilege} ${object.id}`, { principal, privilege, object }] as const),
      ),
    ),
  );
}

export function accessChanges(before: World, after: World, workspaceId: number | null): AccessChange[] {
  const [was, is] = [accessIn(before, workspaceId), accessIn(after, workspaceId)];
  const onlyIn = (here: typeof was, there: typeof was, change: AccessChange['change']): AccessChange[] =>
    [...here].flatMap(([key, access]) => (there.has(key) ? [] : { ...access, change }));
  return [...onlyIn(is, was, 'gains'), ...onlyIn(was, is, 'loses')];
}

const dataIn = (world: World): Securable[] => world.securable.filter(({ kind }) => kind !== 'SCHEMA');

/** Each recipient that reads something in `here` and not in `there`, with each share that gives it. */
export function readingOnlyIn(here: World, there: World): { recipient: Securable; share: Securable }[] {
  const recipients = here.securable.filter(({ kind }) => kind === 'RECIPIENT');
  return recipients.flatMap((recipient) =>
    dataIn(here).flatMap((asset) => {
      const same = objectById(there, asset.id);
      if (same && sharesGiving(there, null, recipient, same).length > 0) return [];
      return sharesGiving(here, null, recipient, asset).map((share) => ({ recipient, share }));
    }),
  );
}

/** The views, routines and shares that worked before and do not after. */
export function broken(before: World, after: World): Securable[] {
  const runs = (world: World, object: Securable): boolean =>
    bodyRuns({ world, principal: world.principal[0]!, workspaceId: null }, object);
  return before.securable.filter((was) => {
    const is = objectById(after, was.id);
    if (!is) return false;
    if (was.kind !== 'SHARE') return runs(before, was) && !runs(after, is);
    return dataIn(after).some((asset) => {
      const earlier = objectById(before, asset.id);
      const wasDelivered = earlier && shareHolds(before, was, earlier) && ownerReads(before, null, was, earlier);
      return wasDelivered && shareHolds(after, is, asset) && !ownerReads(after, null, is, asset);
    });
  });
}
