import { z } from 'zod';
import { storableText } from '@/lib/commands/details';
import { fromAnywhere } from '@/lib/evaluator/approval';
import { compareText } from '@/lib/evaluator/order';
import type { Reader } from '@/lib/gate/gate';
import { showsEntry } from '@/lib/history/entry';
import { Sight } from '@/lib/history/sight';
import { pageFields, pageOf, sortKey, type Page } from '@/lib/paging';
import type { AccessRequestRow } from '@/lib/store/db';
import { loadCases, progressOf, statusOf, timeOf, waitsForViewer } from './case';
import { findCase, requestOf, type AccessRequest } from './view';

export const requestIdInput = z.strictObject({ id: storableText(64) });

export async function getRequest(reader: Reader, { id }: z.output<typeof requestIdInput>): Promise<AccessRequest> {
  const viewer = fromAnywhere(reader.viewer);
  return requestOf(viewer, await findCase(viewer, reader.store.db, id));
}

/** With the entry of the log that gave the access, if the caller may open it: a requester often may not. */
export async function getRequestPage(
  reader: Reader,
  input: z.output<typeof requestIdInput>,
): Promise<AccessRequest & { entry: number | null }> {
  const request = await getRequest(reader, input);
  const { revision } = request;
  const isShown = revision !== null && (await showsEntry(reader, await Sight.of(reader), revision));
  return { ...request, entry: isShown ? revision : null };
}

/** The caller may decide those in `inbox`, asked for those in `mine`, and has had its say on those in `decided`. */
export const requestsInput = z.strictObject({
  box: z.enum(['inbox', 'mine', 'decided']).default('mine'),
  ...pageFields,
});
type Box = z.output<typeof requestsInput>['box'];

export async function inboxOf({ viewer: own, state, store }: Reader): Promise<AccessRequestRow[]> {
  const viewer = fromAnywhere(own);
  const pending = await store.db.accessRequest.findMany({ where: { status: 'pending', securableId: { not: null } } });
  const mayConcern = ({ securableId, groupId }: AccessRequestRow): boolean => {
    const object = state.securables.get(securableId ?? 0);
    return groupId === null ? object !== undefined && viewer.seesAllGrantsOn(object) : viewer.subject.isAccountAdmin;
  };
  const cases = await loadCases(store.db, state, pending.filter(mayConcern));
  return cases
    .filter((found) => {
      const { wish, row } = found;
      if (!wish || statusOf(found, viewer.context.now) !== 'pending') return false;
      return waitsForViewer(viewer, wish, progressOf(viewer.context, wish, timeOf(row.until), found));
    })
    .map(({ row }) => row);
}

async function rowsIn(reader: Reader, box: Box): Promise<AccessRequestRow[]> {
  const { db } = reader.store;
  const { id } = reader.viewer.principal;
  if (box === 'inbox') return inboxOf(reader);
  if (box === 'mine') return db.accessRequest.findMany({ where: { requesterId: id } });
  return db.accessRequest.findMany({ where: { OR: [{ deciderId: id }, { approvals: { some: { approverId: id } } }] } });
}

function newestFirst({ createdAt, id }: AccessRequestRow): string {
  return sortKey(String(Number.MAX_SAFE_INTEGER - Number(createdAt)), id);
}

export async function listRequests(
  reader: Reader,
  input: z.output<typeof requestsInput>,
): Promise<Page<AccessRequest>> {
  const viewer = fromAnywhere(reader.viewer);
  const rows = (await rowsIn(reader, input.box)).sort((a, b) => compareText(newestFirst(a), newestFirst(b)));
  const page = pageOf(rows, input, newestFirst, (row) => row);
  const cases = await loadCases(reader.store.db, reader.state, page.items);
  return { ...page, items: cases.map((found) => requestOf(viewer, found)) };
}
