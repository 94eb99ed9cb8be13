import { z } from 'zod';
import { fail } from '@/lib/evaluator/errors';
import { partitionPoint } from '@/lib/evaluator/order';

export const MAX_PAGE_SIZE = 10_000;
const DEFAULT_PAGE_SIZE = 100;

/** To spread into the input schema of every list. */
export const pageFields = {
  limit: z.coerce.number<number | string>().int().min(1).max(MAX_PAGE_SIZE).optional(),
  cursor: z.string().max(8192).optional(),
};

export interface PageRequest {
  limit?: number;
  cursor?: string;
}

export interface Page<Item> {
  total: number;
  items: Item[];
  /** The cursor of the next page; null on the last. */
  next: string | null;
}

export function pageSize({ limit }: PageRequest): number {
  return limit ?? DEFAULT_PAGE_SIZE;
}

export function encodeCursor(key: string): string {
  return Buffer.from(key).toString('base64url');
}

export function decodeCursor(cursor: string): string {
  const key = Buffer.from(cursor, 'base64url').toString();
  return encodeCursor(key) === cursor ? key : badCursor();
}

/** For a list whose place is more than one key. */
export function decodeJsonCursor<Place>(cursor: string, schema: z.ZodType<Place>): Place {
  try {
    return schema.parse(JSON.parse(decodeCursor(cursor)));
  } catch {
    return badCursor();
  }
}

function badCursor(): never {
  return fail('INVALID', 'The cursor is not one that an earlier page gave.');
}

/** Joins the parts of a sort key. No name holds this character, and it sorts before all that one can. */
export function sortKey(...parts: string[]): string {
  return parts.join('\u0001');
}

/** One page of a list that is sorted by a unique key. The cursor is a key, so it holds while the list changes. */
export function pageOf<Item, Shown>(
  sorted: readonly Item[],
  request: PageRequest,
  keyOf: (item: Item) => string,
  show: (item: Item) => Shown,
): Page<Shown> {
  const after = request.cursor ? decodeCursor(request.cursor) : null;
  const start = after === null ? 0 : partitionPoint(sorted, (item) => keyOf(item) <= after);
  const end = start + pageSize(request);
  const next = end < sorted.length ? encodeCursor(keyOf(sorted[end - 1] as Item)) : null;
  return { total: sorted.length, items: sorted.slice(start, end).map((item) => show(item)), next };
}

export const filterField = z.string().max(255).optional();

/** The items whose name holds the filter, in any letter case. */
export function matching<Item>(
  items: readonly Item[],
  filter: string | undefined,
  nameOf: (item: Item) => string,
): readonly Item[] {
  const wanted = filter?.trim().toLowerCase();
  return wanted ? items.filter((item) => nameOf(item).toLowerCase().includes(wanted)) : items;
}
