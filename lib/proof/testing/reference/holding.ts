/** Identities, and holding a privilege. */
import type { Principal, Securable } from '@/lib/evaluator/facts';
import { actingOn, EXTERNAL_USE, FOUR_EXCEPTIONS, grantableOn } from './table';
import { EVERYONE, levels, liveGrants, principalById, principalNamed, type World } from './world';

/** Stands for a workspace that nothing is bound to and that has no groups. */
export const IMAGINED_WORKSPACE = -1;

/** A principal in a workspace, or with none named. */
export interface Asker {
  world: World;
  principal: Principal;
  workspaceId: number | null;
}

export function identities({ world, principal, workspaceId }: Asker): number[] {
  const counts = (candidate: Principal): boolean =>
    candidate.workspaceId === null || workspaceId === null || candidate.workspaceId === workspaceId;
  const found = new Set([principal, principalNamed(world, EVERYONE)!].filter(counts).map(({ id }) => id));
  for (const id of found) {
    for (const { groupId, memberId } of world.membership) {
      if (memberId === id && counts(principalById(world, groupId)!)) found.add(groupId);
    }
  }
  return [...found];
}

export const owns = (asker: Asker, object: Securable): boolean =>
  object.ownerId !== null && identities(asker).includes(object.ownerId);

/** A grant that could not have been made where it stands, which only an import brings, gives nothing. */
export function isGranted(asker: Asker, privilege: string, object: Securable): boolean {
  return liveGrants(asker.world, object).some(
    (grant) =>
      grant.privilege === privilege &&
      identities(asker).includes(grant.granteeId) &&
      grantableOn(asker.world, object).includes(privilege),
  );
}

export function holds(asker: Asker, privilege: string, object: Securable): boolean {
  const { world } = asker;
  const places = object.kind === 'METASTORE' ? [object] : levels(world, object);
  const byGrant = (place: Securable): boolean => isGranted(asker, privilege, place);
  const byAllPrivileges = (place: Securable): boolean =>
    !FOUR_EXCEPTIONS.includes(privilege) &&
    isGranted(asker, 'ALL PRIVILEGES', place) &&
    grantableOn(world, place).includes(privilege);
  if (places.some(byGrant) || places.some(byAllPrivileges)) return grantableOn(world, object).includes(privilege);
  return owns(asker, object) && actingOn(world, object).includes(privilege) && !EXTERNAL_USE.includes(privilege);
}

export type Need = [privilege: string, object: Securable];

/** USE CATALOG and USE SCHEMA on those of these objects that are containers. */
export const usageOf = (objects: Securable[]): Need[] =>
  objects.filter(({ kind }) => kind === 'CATALOG' || kind === 'SCHEMA').map((object) => [`USE ${object.kind}`, object]);

export const holdsAll = (asker: Asker, needs: Need[]): boolean => needs.every((need) => holds(asker, ...need));
