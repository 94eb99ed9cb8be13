/** Using a privilege: the five requirements, sources and shares. */
import type { Securable } from '@/lib/evaluator/facts';
import { holds, usageOf, type Asker, type Need } from './holding';
import { hasManagerRights, hasMetadataRights } from './managing';
import { actingOn, isWriting, readingPrivilege } from './table';
import { placed, reachOf } from './workspaces';
import { isLinked, label, levels, liveGrants, objectById, principalById, type World } from './world';

/** Both lists are sorted, and empty when the answer is yes. */
export interface Verdict {
  codes: string[];
  missing: string[];
}

function needsOf(world: World, privilege: string, object: Securable): Need[] {
  const needs: Need[] = privilege === 'BROWSE' ? [] : usageOf(levels(world, object));
  needs.push([privilege, object]);
  if (privilege === 'MODIFY' && object.kind === 'TABLE') needs.push(['SELECT', object]);
  if (privilege === 'WRITE VOLUME') needs.push(['READ VOLUME', object]);
  if (privilege === 'WRITE FILES') needs.push(['READ FILES', object]);
  return needs;
}

function runsItsBody(privilege: string, { kind }: Securable): boolean {
  if (privilege === 'SELECT') return kind === 'VIEW' || kind === 'METRIC VIEW';
  return privilege === 'EXECUTE' || privilege === 'REFRESH';
}

function sourcesHold(caller: Asker, privilege: string, object: Securable, callers: number[]): boolean {
  const { world } = caller;
  if (!runsItsBody(privilege, object) || object.sourcesUnknown) return true;
  if (callers.includes(object.id)) return false;
  const principal = object.subtype === 'INVOKER' ? caller.principal : principalById(world, object.ownerId);
  if (!principal) return true;
  return world.source
    .filter(({ securableId }) => securableId === object.id)
    .every((source) => {
      const target = objectById(world, source.targetId);
      const trail = [...callers, object.id];
      return (
        target && requirementsTwoToFive({ ...caller, principal }, source.privilege, target, trail).codes.length === 0
      );
    });
}

function requirementsTwoToFive(asker: Asker, privilege: string, object: Securable, callers: number[] = []): Verdict {
  const reach = reachOf(asker, object);
  const missing = needsOf(asker.world, privilege, object)
    .filter((need) => !holds(asker, ...need))
    .map(([needed, on]) => `${needed} ON ${label(asker.world, on)}`);
  const codes = [];
  if (reach === 'none' || (reach === 'read' && isWriting(privilege))) codes.push('BINDING');
  if (!sourcesHold(asker, privilege, object, callers)) codes.push('DEFINER');
  if (missing.length > 0) codes.push('MISSING');
  return { codes, missing: [...new Set(missing)].sort() };
}

export const isAuthority = (privilege: string): boolean => privilege === 'MANAGE' || privilege === 'READ METADATA';

/** Authority can come from several levels, so there is no one list of what is missing. */
function authorityVerdict(asker: Asker, privilege: string, object: Securable): Verdict {
  const codes = [];
  if (reachOf(asker, object) === 'none') codes.push('BINDING');
  if (!(privilege === 'MANAGE' ? hasManagerRights : hasMetadataRights)(asker, object)) codes.push('MISSING');
  return { codes, missing: [] };
}

/** The right answers. There are several when no workspace is named and some tie for the fewest reasons. */
export function verdicts(asker: Asker, privilege: string, object: Securable): Verdict[] {
  const all = isAuthority(privilege)
    ? [authorityVerdict(asker, privilege, object)]
    : placed(asker).map((there) => requirementsTwoToFive(there, privilege, object));
  const size = ({ codes, missing }: Verdict): number => codes.length + Math.max(0, missing.length - 1);
  return all
    .filter((verdict) => size(verdict) === Math.min(...all.map(size)))
    .map(({ codes, missing }) => ({ codes: asker.principal.active ? codes : [...codes, 'INACTIVE'].sort(), missing }));
}

export const can = (asker: Asker, privilege: string, object: Securable): boolean =>
  verdicts(asker, privilege, object)[0]!.codes.length === 0;

/** Whether a body can use its sources from some workspace. One that runs as its caller is never broken in itself. */
export function bodyRuns(asker: Asker, object: Securable): boolean {
  const privilege = actingOn(asker.world, object).find((each) => runsItsBody(each, object));
  if (!privilege || object.subtype === 'INVOKER') return true;
  return placed(asker).some((there) => sourcesHold(there, privilege, object, []));
}

export const shareHolds = (world: World, share: Securable, asset: Securable): boolean =>
  isLinked(world, 'ASSET', share.id, asset.id) || isLinked(world, 'ASSET', share.id, asset.parentId);

export function ownerReads(world: World, workspaceId: number | null, share: Securable, asset: Securable): boolean {
  const principal = principalById(world, share.ownerId);
  const privilege = readingPrivilege(asset);
  if (!principal || !privilege) return false;
  return placed({ world, principal, workspaceId }).some(
    (owner) => requirementsTwoToFive(owner, privilege, asset).codes.length === 0,
  );
}

/** The shares through which a recipient reads an asset. */
export const sharesGiving = (
  world: World,
  workspaceId: number | null,
  recipient: Securable,
  asset: Securable,
): Securable[] =>
  world.securable.filter(
    (share) =>
      share.kind === 'SHARE' &&
      liveGrants(world, share).some((grant) => grant.granteeId === recipient.id && grant.privilege === 'SELECT') &&
      shareHolds(world, share, asset) &&
      ownerReads(world, workspaceId, share, asset),
  );
