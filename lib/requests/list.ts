import { z } from 'zod';
import { storableText } from '@/lib/commands/details';
import { refusalToDeny } from '@/lib/evaluator/approval';
import { compareText } from '@/lib/evaluator/order';
import type { Reader } from '@/lib/gate/gate';
import { pageFields, pageOf, sortKey, type Page } from '@/lib/paging';
import type { AccessRequestRow } from '@/lib/store/db';
import { findRequest, requestOf, statusOf, wishOf, type AccessRequest } from './view';

export const requestIdInput = z.strictObject({ id: storableText(64) });

export async function getRequest(
  { viewer, store }: Reader,
  { id }: z.output<typeof requestIdInput>,
): Promise<AccessRequest> {
  return requestOf(viewer, await findRequest(viewer, store.db, id));
}

/** `inbox` waits for the caller, `mine` was asked by it, and `decided` was decided by it. */
export const requestsInput = z.strictObject({
  box: z.enum(['inbox', 'mine', 'decided']).default('mine'),
  ...pageFields,
});

export async function inboxOf({ viewer, state, store }: Reader): Promise<AccessRequestRow[]> {
  const pending = await store.db.accessRequest.findMany({ where: { status: 'pending' } });
  return pending.filter((row) => {
    const wish = wishOf(state, row);
    return wish && statusOf(viewer, row) === 'pending' && refusalToDeny(viewer, wish) === null;
  });
}

function newestFirst({ createdAt, id }: AccessRequestRow): string {
  return sortKey(String(Number.MAX_SAFE_INTEGER - Number(createdAt)), id);
}

export async function listRequests(
  reader: Reader,
  input: z.output<typeof requestsInput>,
): Promise<Page<AccessRequest>> {
  const { viewer, store } = reader;
  const where = input.box === 'mine' ? { requesterId: viewer.principal.id } : { deciderId: viewer.principal.id };
  const rows = input.box === 'inbox' ? await inboxOf(reader) : await store.db.accessRequest.findMany({ where });
  rows.sort((a, b) => compareText(newestFirst(a), newestFirst(b)));
  return pageOf(rows, input, newestFirst, (row) => requestOf(viewer, row));
}
