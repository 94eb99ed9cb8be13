'use client';

import {
  type InfiniteData,
  useInfiniteQuery,
  type UseInfiniteQueryResult,
  useQuery,
  type UseQueryResult,
} from '@tanstack/react-query';
import type { z } from 'zod';
import type { queries } from '@/lib/console/queries';
import { withParams } from './hrefs';
import { fetchJson } from './http';
import { useWorkspace } from './workspace';

type Registry = typeof queries;
export type QueryName = keyof Registry;
export type QueryInput<Name extends QueryName> = z.input<Registry[Name]['input']>;
export type QueryResult<Name extends QueryName> = Awaited<ReturnType<Registry[Name]['run']>>;

interface Paged {
  items: unknown[];
  next?: string | null;
}
type PagedName = { [Name in QueryName]: QueryResult<Name> extends Paged ? Name : never }[QueryName];
export type QueryItem<Name extends PagedName> = QueryResult<Name> extends { items: (infer Item)[] } ? Item : never;

interface Options {
  enabled?: boolean;
  /** Goes on showing the last answer while the next loads. For a list that is being filtered, never for a verdict. */
  keepPrevious?: boolean;
  refetchInterval?: number;
}

interface Fetchable<Result> {
  queryKey: readonly unknown[];
  queryFn: (context: { signal: AbortSignal }) => Promise<Result>;
}

/** For prefetching, and for `useQueries`. */
export function consoleQuery<Name extends QueryName>(
  name: Name,
  input: QueryInput<Name>,
  workspace: string | undefined,
): Fetchable<QueryResult<Name>> {
  const url = withParams(`/api/console/${name}`, { input: JSON.stringify(input), workspace });
  return { queryKey: [name, workspace, input], queryFn: ({ signal }) => fetchJson(url, { signal }) };
}

/** One workspace's answer never stands in for another's. */
function keptWithin(
  workspace: string | undefined,
): <Data>(data: Data | undefined, query?: { queryKey: readonly unknown[] }) => Data | undefined {
  return (data, query) => (query?.queryKey[1] === workspace ? data : undefined);
}

export function useConsoleQuery<Name extends QueryName>(
  name: Name,
  input: QueryInput<Name>,
  { keepPrevious, ...options }: Options = {},
): UseQueryResult<QueryResult<Name>> {
  const workspace = useWorkspace();
  return useQuery({
    ...consoleQuery(name, input, workspace),
    placeholderData: keepPrevious ? keptWithin(workspace) : undefined,
    ...options,
  });
}

function joinPages<Page extends Paged>({ pages }: InfiniteData<Page>): Page {
  return { ...(pages[0] as Page), items: pages.flatMap((page) => page.items) };
}

/** Its `data` is the first page, with the `items` of all the pages loaded so far. */
export function usePagedQuery<Name extends PagedName>(
  name: Name,
  input: QueryInput<Name>,
  { keepPrevious, ...options }: Options = {},
): UseInfiniteQueryResult<QueryResult<Name>> {
  const workspace = useWorkspace();
  return useInfiniteQuery({
    queryKey: [...consoleQuery(name, input, workspace).queryKey, 'pages'],
    queryFn: ({ pageParam, signal }) =>
      consoleQuery(name, { ...input, cursor: pageParam }, workspace).queryFn({ signal }) as Promise<Paged>,
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
    select: joinPages,
    placeholderData: keepPrevious ? keptWithin(workspace) : undefined,
    ...options,
  }) as UseInfiniteQueryResult<QueryResult<Name>>;
}
