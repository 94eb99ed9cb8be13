'use client';

import { useInfiniteQuery, type UseInfiniteQueryResult } from '@tanstack/react-query';
import { withParams } from '@/components/data/hrefs';
import { fetchJson } from '@/components/data/http';
import { joinPages } from '@/components/data/queries';
import type { Page } from '@/lib/paging';

export const NOTIFICATIONS_URL = '/api/console/notifications';
const PAGE_SIZE = '25';

/** Unlike a console query, it is always asked as whoever is signed in, about the present, and from no workspace. */
export function useList<List extends Page<unknown>>(
  url: string,
  refetchInterval: number,
): UseInfiniteQueryResult<List> {
  return useInfiniteQuery({
    queryKey: [url],
    queryFn: ({ pageParam, signal }) =>
      fetchJson<List>(withParams(url, { limit: PAGE_SIZE, cursor: pageParam }), { signal }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next,
    select: joinPages,
    refetchInterval,
  });
}
