import {
  enforce,
  refusalToAdminister,
  refusalToRevoke,
  refusalToTransfer,
  type Refusal,
} from '@/lib/evaluator/authority';
import { fail } from '@/lib/evaluator/errors';
import type { GovernedTag, Grant, Principal, Securable } from '@/lib/evaluator/facts';
import { isLive } from '@/lib/evaluator/holding';
import { requirePrincipal } from '@/lib/evaluator/names';
import { refusalToOffboard } from '@/lib/evaluator/offboarding';
import type { Viewer } from '@/lib/evaluator/viewer';
import { forEachPaced } from '@/lib/findings/run';
import { loadCases, statusOf, type Case } from '@/lib/requests/case';
import type { Db } from '@/lib/store/db';

/** Something of a leaver's that the viewer may know of. With a refusal, it stays theirs. */
export interface Holding {
  object: Securable;
  refusal: Refusal;
}

export function findLeaver(viewer: Viewer, name: string): Principal {
  enforce(refusalToAdminister(viewer));
  const leaver = requirePrincipal(viewer.state, name);
  enforce(refusalToOffboard(viewer, leaver));
  if (leaver.kind === 'GROUP') fail('INVALID', `'${name}' is a group. Only a user or a service principal can leave.`);
  return leaver;
}

/** Until an `heir` is named, an object is refused only if the viewer could not even take it over itself. */
export async function objectsOf(viewer: Viewer, leaver: Principal, heir = viewer.principal): Promise<Holding[]> {
  const owned: Holding[] = [];
  await forEachPaced(viewer.state.ownedBy.at(leaver.id), (object) => {
    if (viewer.sees(object)) owned.push({ object, refusal: refusalToTransfer(viewer, object, heir) });
  });
  return owned;
}

export async function grantsOf(viewer: Viewer, leaver: Principal): Promise<(Holding & { grant: Grant })[]> {
  const { state, context } = viewer;
  const grants: (Holding & { grant: Grant })[] = [];
  await forEachPaced(state.grantsTo.at(leaver.id), (grant) => {
    const object = state.securable(grant.securableId);
    if (!isLive(grant, context) || !viewer.seesAllGrantsOn(object)) return;
    grants.push({ grant, object, refusal: refusalToRevoke(viewer, object) });
  });
  return grants;
}

/** The governed tags that they may assign. */
export function tagsOf({ state }: Viewer, leaver: Principal): GovernedTag[] {
  const tagIds = new Set(state.linksFrom.at(leaver.id).map(({ toId }) => toId));
  return state.governedTags.values().filter(({ id }) => tagIds.has(id));
}

export function groupsOf({ state }: Viewer, leaver: Principal): Principal[] {
  return state.groupsOf.at(leaver.id).map(({ groupId }) => state.principal(groupId));
}

export function findHeir({ state }: Viewer, leaver: Principal, name: string | undefined): Principal | undefined {
  if (name === undefined) return undefined;
  const heir = requirePrincipal(state, name);
  if (heir.id === leaver.id) fail('INVALID', 'The new owner cannot be the one who is leaving.');
  return heir.active ? heir : fail('INVALID', `${heir.name} is deactivated, and cannot be the new owner.`);
}

/** Those that the leaver made or would gain by, whether or not the viewer may see them. */
export async function openRequestsOf({ state, context }: Viewer, db: Db, { id }: Principal): Promise<Case[]> {
  const rows = await db.accessRequest.findMany({
    where: { status: 'pending', OR: [{ requesterId: id }, { beneficiaryId: id }] },
  });
  return (await loadCases(db, state, rows)).filter((found) => statusOf(found, context.now) === 'pending');
}

export function usableTokens(now: number): { revokedAt: null; expiresAt: { gt: number } } {
  return { revokedAt: null, expiresAt: { gt: now } };
}
