import { z } from 'zod';
import { pageOf } from '@/lib/paging';

const size = z.coerce.number<number | string>().int().min(0).optional();

/** To spread into the query of every list. Older calls say `max_results`, and newer ones `page_size`. */
export const pageQuery = { max_results: size, page_size: size, page_token: z.string().max(8192).optional() };

export interface PageQuery {
  max_results?: number;
  page_size?: number;
  page_token?: string;
}

export interface PageRules {
  /** Without a size, the list comes whole. */
  whole?: boolean;
  /** The size when the client leaves it to the server. */
  usual?: number;
  /** The largest page. */
  cap?: number;
}

/** 0 asks for a page of the server's size, and never for none. */
export function sizeOfPage(query: PageQuery, { whole = false, usual = 1000, cap = 1000 }: PageRules = {}): number {
  const asked = query.max_results ?? query.page_size;
  if (asked === undefined && whole) return Infinity;
  return Math.min(asked || usual, cap);
}

/** One page of a list that is sorted by a unique key. The last has no token, which is the only sign of the end. */
export function restPage<Item>(
  sorted: readonly Item[],
  query: PageQuery,
  keyOf: (item: Item) => string,
  rules?: PageRules,
): { items: Item[]; next_page_token: string | undefined } {
  const request = { limit: sizeOfPage(query, rules), cursor: query.page_token };
  const { items, next } = pageOf(sorted, request, keyOf, (item) => item);
  return { items, next_page_token: next ?? undefined };
}
