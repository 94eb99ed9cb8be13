import { z } from 'zod';
import { storableText } from '@/lib/commands/details';
import { fromAnywhere } from '@/lib/evaluator/approval';
import { compareText } from '@/lib/evaluator/order';
import { mightDecide } from '@/lib/evaluator/requests';
import type { Viewer } from '@/lib/evaluator/viewer';
import type { Reader } from '@/lib/gate/gate';
import { showsEntry } from '@/lib/history/entry';
import { Sight } from '@/lib/history/sight';
import { Pacer } from '@/lib/pacer';
import {
  decodeJsonCursor,
  encodeCursor,
  filterField,
  matching,
  pageFields,
  pageOf,
  pageSize,
  sortKey,
  type Page,
  type PageRequest,
} from '@/lib/paging';
import { inBatches } from '@/lib/store/batches';
import type { AccessRequestRow, Db, Prisma } from '@/lib/store/db';
import { DAY } from '@/lib/time';
import { LAPSE_DAYS, loadCases, progressOf, statusOf, timeOf, waitsForViewer } from './case';
import { findCase, requestOf, type AccessRequest } from './view';

const ROWS_PER_QUERY = 500;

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
  /** Text in the name of what is asked for, of who asks or of whom it is for, or in the reason. */
  filter: filterField,
  ...pageFields,
});

type Where = Prisma.AccessRequestWhereInput;

/** A request's place in a list, which is newest first. */
type Place = Pick<AccessRequestRow, 'createdAt' | 'id'>;

/** Who may decide is the evaluator's to say, so it is asked about each object, and then about the requests on those. */
export async function inboxOf({ viewer: own, state, store: { db } }: Reader): Promise<Place[]> {
  const viewer = fromAnywhere(own);
  const { context } = viewer;
  const pending = { status: 'pending', createdAt: { gt: context.now - LAPSE_DAYS * DAY } };
  const targets = await db.accessRequest.groupBy({ by: ['securableId', 'groupId'], where: pending });
  const objectIds = targets.filter((target) => mightDecide(viewer, target)).flatMap((each) => each.securableId ?? []);
  const pacer = new Pacer();
  return inBatches([...new Set(objectIds)], async (ids) => {
    const places: Place[] = [];
    for await (const rows of batchesOf(db, { ...pending, securableId: { in: ids } })) {
      for (const found of await loadCases(
        db,
        state,
        rows.filter((row) => mightDecide(viewer, row)),
      )) {
        const { wish, row } = found;
        if (!wish || statusOf(found, context.now) !== 'pending') continue;
        if (waitsForViewer(viewer, wish, progressOf(context, wish, timeOf(row.until), found)))
          places.push({ createdAt: row.createdAt, id: row.id });
        await pacer.pause();
      }
    }
    return places;
  });
}

function rowsAfter(db: Db, where: Where, place: Place | undefined, take: number): Promise<AccessRequestRow[]> {
  const later = place && {
    OR: [{ createdAt: { lt: place.createdAt } }, { createdAt: place.createdAt, id: { gt: place.id } }],
  };
  return db.accessRequest.findMany({
    where: { AND: [where, later ?? {}] },
    orderBy: [{ createdAt: 'desc' }, { id: 'asc' }],
    take,
  });
}

async function* batchesOf(db: Db, where: Where): AsyncGenerator<AccessRequestRow[]> {
  let rows: AccessRequestRow[] = [];
  do yield (rows = await rowsAfter(db, where, rows.at(-1), ROWS_PER_QUERY));
  while (rows.length === ROWS_PER_QUERY);
}

function newestFirst({ createdAt, id }: Place): string {
  return sortKey(String(Number.MAX_SAFE_INTEGER - Number(createdAt)), id);
}

async function pageOfPlaces(db: Db, places: Place[], input: PageRequest): Promise<Page<AccessRequestRow>> {
  const inOrder = (a: Place, b: Place): number => compareText(newestFirst(a), newestFirst(b));
  const page = pageOf(places.sort(inOrder), input, newestFirst, ({ id }) => id);
  const rows = await inBatches(page.items, (ids) => db.accessRequest.findMany({ where: { id: { in: ids } } }));
  return { ...page, items: rows.sort(inOrder) };
}

/** It goes by the requests as the viewer is shown them, so that a filter cannot spell out a hidden name. */
async function placesMatching(viewer: Viewer, db: Db, where: Where, filter: string): Promise<Place[]> {
  const textOf = ({ name, requester, beneficiary, group, reason }: AccessRequest): string =>
    [name, requester, beneficiary, group, reason].join('\n');
  const places: Place[] = [];
  const pacer = new Pacer();
  for await (const rows of batchesOf(db, where)) {
    for (const found of await loadCases(db, viewer.state, rows)) {
      const { createdAt, id } = found.row;
      if (matching([requestOf(viewer, found)], filter, textOf).length > 0) places.push({ createdAt, id });
      await pacer.pause();
    }
  }
  return places;
}

const placeCursor = z
  .tuple([z.int(), requestIdInput.shape.id])
  .transform(([at, id]) => ({ createdAt: BigInt(at), id }));

async function storedPage(db: Db, where: Where, input: PageRequest): Promise<Page<AccessRequestRow>> {
  const size = pageSize(input);
  const rows = await rowsAfter(
    db,
    where,
    input.cursor ? decodeJsonCursor(input.cursor, placeCursor) : undefined,
    size + 1,
  );
  const last = rows.length > size ? rows[size - 1] : undefined;
  return {
    total: await db.accessRequest.count({ where }),
    items: rows.slice(0, size),
    next: last ? encodeCursor(JSON.stringify([Number(last.createdAt), last.id])) : null,
  };
}

type ListInput = z.output<typeof requestsInput>;

async function rowsOfBox(reader: Reader, viewer: Viewer, input: ListInput): Promise<Page<AccessRequestRow>> {
  const { db } = reader.store;
  const { box, filter } = input;
  if (box === 'inbox') {
    const places = await inboxOf(reader);
    if (!filter) return pageOfPlaces(db, places, input);
    const ids = places.map(({ id }) => id);
    return pageOfPlaces(
      db,
      await inBatches(ids, (some) => placesMatching(viewer, db, { id: { in: some } }, filter)),
      input,
    );
  }
  const { id } = viewer.principal;
  const where =
    box === 'mine' ? { requesterId: id } : { OR: [{ deciderId: id }, { approvals: { some: { approverId: id } } }] };
  return filter
    ? pageOfPlaces(db, await placesMatching(viewer, db, where, filter), input)
    : storedPage(db, where, input);
}

export async function listRequests(reader: Reader, input: ListInput): Promise<Page<AccessRequest>> {
  const viewer = fromAnywhere(reader.viewer);
  const page = await rowsOfBox(reader, viewer, input);
  const cases = await loadCases(reader.store.db, reader.state, page.items);
  return { ...page, items: cases.map((found) => requestOf(viewer, found)) };
}
