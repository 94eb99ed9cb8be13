import { askablePrivileges } from '@/lib/evaluator/applicability';
import { partsOf } from '@/lib/evaluator/approval';
import type { Context } from '@/lib/evaluator/context';
import type { Grant, Principal, Securable } from '@/lib/evaluator/facts';
import { bitOf, givenBy } from '@/lib/evaluator/holding';
import { memo } from '@/lib/evaluator/memo';
import { refOf, type ObjectRef } from '@/lib/evaluator/names';
import { placeOf } from '@/lib/evaluator/place';
import type { Privilege } from '@/lib/evaluator/privileges';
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
  /** The group or service principal that it was granted to. Null for the caller. */
  grantee: string | null;
  /** The request that gave it, if one did. */
  requestId: string | null;
  /** The caller's open request to keep it for longer. */
  extensionId: string | null;
}

export interface Endings {
  items: Ending[];
  hasMore: boolean;
}

type Together = [Grant, ...Grant[]];

function soon({ now }: Context): { gt: number; lte: number } {
  return { gt: now, lte: now + ENDING_DAYS * DAY };
}

/** Soonest first, and those that were made together and end together in one list. */
async function grantsThatEnd({ viewer, state, store }: Reader, granteeIds: readonly number[]): Promise<Together[]> {
  const rows = await inBatches(granteeIds, (ids) =>
    store.db.grant.findMany({ where: { expiresAt: soon(viewer.context), granteeId: { in: ids } } }),
  );
  rows.sort((a, b) => Number(a.expiresAt) - Number(b.expiresAt) || a.id - b.id);
  const together = new Map<string, Grant[]>();
  for (const { id, securableId, granteeId, expiresAt, requestId } of rows) {
    // The database may be a revision ahead of the state.
    const grant = state.grantsOn(securableId).find((each) => each.id === id);
    if (grant) memo(together, requestId ?? `${securableId} ${granteeId} ${expiresAt}`, () => []).push(grant);
  }
  return [...together.values()] as Together[];
}

/** The grants of a request include USE on containers, so they are named by what was asked for. */
async function purposeOf(
  { viewer, state, store }: Reader,
  grants: Together,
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
function isLostAt(
  context: Context,
  principal: Principal,
  object: Securable,
  privilege: Privilege,
  end: number,
): boolean {
  const wish = { requester: principal, beneficiary: principal, object, privileges: [privilege], group: null };
  return partsOf(context, wish, end + 1).length > partsOf(context, wish, end).length;
}

async function listEndings(
  reader: Reader,
  ending: readonly Together[],
  isListed: (grant: Grant, object: Securable, privilege: Privilege) => boolean,
): Promise<Endings> {
  const { viewer, state } = reader;
  const asked = ending.length > 0 ? (await recentCases(reader)).open : [];
  const items: Ending[] = [];
  const pacer = new Pacer();
  for (const grants of ending) {
    await pacer.pause();
    const [{ granteeId, requestId, expiresAt }] = grants;
    const endsAt = expiresAt as number;
    const { object, privileges: given } = await purposeOf(reader, grants);
    if (!object || !viewer.sees(object)) continue;
    const privileges = given.filter((privilege) => isListed(grants[0], object, privilege));
    if (privileges.length === 0) continue;
    if (items.length === SHOWN) return { items, hasMore: true };
    const grantee = state.principal(granteeId);
    const beneficiaryIds = grantee.kind === 'GROUP' ? [viewer.principal.id, granteeId] : [granteeId];
    const extension = asked.find(
      ({ row }) =>
        row.securableId === object.id &&
        beneficiaryIds.includes(row.beneficiaryId) &&
        (row.until === null || row.until > endsAt) &&
        privileges.every((privilege) => privilegesOf(row).includes(privilege)),
    );
    items.push({
      ...refOf(state, object),
      privileges,
      endsAt,
      grantee: granteeId === viewer.principal.id ? null : grantee.name,
      requestId,
      extensionId: extension?.row.id ?? null,
    });
  }
  return { items, hasMore: false };
}

/** What the caller will lose within two weeks, soonest first. */
export async function endingAccess(reader: Reader): Promise<Endings> {
  const { context, principal, subject } = reader.viewer;
  return listEndings(reader, await grantsThatEnd(reader, subject.holder().identities()), (grant, object, privilege) =>
    isLostAt(context, principal, object, privilege, grant.expiresAt as number),
  );
}

/** The same for service principals, which read no notices: what the caller asked for, and for an account admin all. */
export async function endingForServices(reader: Reader): Promise<Endings> {
  const { viewer, state, store } = reader;
  const { context, principal } = viewer;
  const { isAccountAdmin } = viewer.subject;
  const asked = await store.db.accessRequest.findMany({
    where: { requesterId: principal.id, status: 'approved', until: soon(context) },
    select: { id: true, beneficiaryId: true },
  });
  const granteeIds = isAccountAdmin
    ? (await store.db.grant.groupBy({ by: ['granteeId'], where: { expiresAt: soon(context) } })).map(
        ({ granteeId }) => granteeId,
      )
    : asked.map(({ beneficiaryId }) => beneficiaryId);
  const serviceIds = [...new Set(granteeIds)].filter((id) => {
    const grantee = state.principals.get(id);
    return grantee?.kind === 'SERVICE PRINCIPAL' && grantee.active && id !== principal.id;
  });
  const askedIds = new Set<string | null>(asked.map(({ id }) => id));
  const ending = (await grantsThatEnd(reader, serviceIds)).filter(
    ([{ requestId }]) => isAccountAdmin || askedIds.has(requestId),
  );
  // Whether it is also held another way is told only to those who may ask about others.
  return listEndings(reader, ending, ({ granteeId, requestId, expiresAt }, object, privilege) =>
    viewer.readsMetadata(object)
      ? isLostAt(context, state.principal(granteeId), object, privilege, expiresAt as number)
      : askedIds.has(requestId),
  );
}
