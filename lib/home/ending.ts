import { askablePrivileges } from '@/lib/evaluator/applicability';
import { partsOf } from '@/lib/evaluator/approval';
import type { Grant, Securable } from '@/lib/evaluator/facts';
import { bitOf, givenBy } from '@/lib/evaluator/holding';
import { memo } from '@/lib/evaluator/memo';
import { refOf, type ObjectRef } from '@/lib/evaluator/names';
import { placeOf } from '@/lib/evaluator/place';
import type { Privilege } from '@/lib/evaluator/privileges';
import type { Viewer } from '@/lib/evaluator/viewer';
import type { Reader } from '@/lib/gate/gate';
import { Pacer } from '@/lib/pacer';
import { privilegesOf } from '@/lib/requests/case';
import { recentCases } from '@/lib/requests/recent';
import { inBatches } from '@/lib/store/batches';
import { DAY } from '@/lib/time';

const ENDING_DAYS = 14;
const SHOWN = 10;

export interface Ending extends ObjectRef {
  privileges: Privilege[];
  endsAt: number;
  /** The group that holds it, unless the caller does. */
  through: string | null;
  /** The request that gave it, if one did. */
  requestId: string | null;
  /** The caller's open request to keep it for longer. */
  extensionId: string | null;
}

/** Soonest first, and those that were made together and end together in one list. */
async function grantsThatEnd({ viewer, state, store }: Reader): Promise<[Grant, ...Grant[]][]> {
  const { now } = viewer.context;
  const rows = await inBatches(viewer.subject.holder().identities(), (ids) =>
    store.db.grant.findMany({
      where: { expiresAt: { gt: now, lte: now + ENDING_DAYS * DAY }, granteeId: { in: ids } },
    }),
  );
  rows.sort((a, b) => Number(a.expiresAt) - Number(b.expiresAt) || a.id - b.id);
  const together = new Map<string, Grant[]>();
  for (const { id, securableId, granteeId, expiresAt, requestId } of rows) {
    // The database may be a revision ahead of the state.
    const grant = state.grantsOn(securableId).find((each) => each.id === id);
    if (grant) memo(together, requestId ?? `${securableId} ${granteeId} ${expiresAt}`, () => []).push(grant);
  }
  return [...together.values()] as [Grant, ...Grant[]][];
}

/** The grants of a request include USE on containers, so they are named by what was asked for. */
async function purposeOf(
  { viewer, state, store }: Reader,
  grants: readonly [Grant, ...Grant[]],
): Promise<{ object: Securable | undefined; privileges: Privilege[] }> {
  const [{ requestId, securableId }] = grants;
  const request = requestId && (await store.db.accessRequest.findUnique({ where: { id: requestId } }));
  if (request) return { object: state.securables.get(request.securableId ?? 0), privileges: privilegesOf(request) };
  const place = placeOf(state, state.securable(securableId));
  const given = grants.reduce((mask, grant) => mask | givenBy(grant, place, viewer.context), 0);
  const privileges = askablePrivileges(place).filter((privilege) => given & bitOf({ place, privilege }));
  return { object: place.object, privileges };
}

/** False when it was extended, or is also held another way. */
function isLostAt({ context, principal }: Viewer, object: Securable, privilege: Privilege, end: number): boolean {
  const wish = { requester: principal, beneficiary: principal, object, privileges: [privilege], group: null };
  return partsOf(context, wish, end + 1).length > partsOf(context, wish, end).length;
}

/** What the caller will lose within two weeks, soonest first. */
export async function endingAccess(reader: Reader): Promise<{ items: Ending[]; hasMore: boolean }> {
  const { viewer, state } = reader;
  const ending = await grantsThatEnd(reader);
  const asked = ending.length > 0 ? (await recentCases(reader)).open : [];
  const items: Ending[] = [];
  const pacer = new Pacer();
  for (const grants of ending) {
    await pacer.pause();
    const [{ granteeId, requestId, expiresAt }] = grants;
    const endsAt = expiresAt as number;
    const { object, privileges: given } = await purposeOf(reader, grants);
    if (!object || !viewer.sees(object)) continue;
    const privileges = given.filter((privilege) => isLostAt(viewer, object, privilege, endsAt));
    if (privileges.length === 0) continue;
    if (items.length === SHOWN) return { items, hasMore: true };
    const extension = asked.find(
      ({ row }) =>
        row.securableId === object.id &&
        [viewer.principal.id, granteeId].includes(row.beneficiaryId) &&
        (row.until === null || row.until > endsAt) &&
        privileges.every((privilege) => privilegesOf(row).includes(privilege)),
    );
    items.push({
      ...refOf(state, object),
      privileges,
      endsAt,
      through: granteeId === viewer.principal.id ? null : state.principal(granteeId).name,
      requestId,
      extensionId: extension?.row.id ?? null,
    });
  }
  return { items, hasMore: false };
}
