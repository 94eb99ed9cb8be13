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
import { type Lens, useLens } from './lens';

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
  /** Beside the point of its page and slow to answer, so a saved change does not wait for it to be refreshed. */
  isSlow?: boolean;
}

interface Fetchable<Result> {
  queryKey: readonly unknown[];
  queryFn: (context: { signal: AbortSignal }) => Promise<Result>;
}

type TimedName = { [Name in QueryName]: 'at' extends keyof Registry[Name]['input']['shape'] ? Name : never }[QueryName];

/** The queries that can be asked of another time. The type holds this list to the registry. */
const TIMED: Record<TimedName, true> = {
  children: true,
  object: true,
  permissions: true,
  effectiveAccess: true,
  check: true,
  remedies: true,
  whoCan: true,
  exposure: true,
  reach: true,
  holdings: true,
  compare: true,
  activity: true,
};

export function queryUrl<Name extends QueryName>(name: Name, input: QueryInput<Name>, lens: Lens): string {
  const { workspace, as, at, revision } = lens;
  const asked = name in TIMED ? { ...input, at, revision } : input;
  return withParams(`/api/console/${name}`, { input: JSON.stringify(asked), workspace, as });
}

/** For prefetching, and for `useQueries`. */
export function consoleQuery<Name extends QueryName>(
  name: Name,
  input: QueryInput<Name>,
  lens: Lens,
): Fetchable<QueryResult<Name>> {
  return {
    queryKey: [name, JSON.stringify(lens), input],
    queryFn: ({ signal }) => fetchJson(queryUrl(name, input, lens), { signal }),
  };
}

/** The answer for one workspace, person or time never stands in for another's. */
function keptWithin(
  lens: Lens,
): <Data>(data: Data | undefined, query?: { queryKey: readonly unknown[] }) => Data | undefined {
  return (data, query) => (query?.queryKey[1] === JSON.stringify(lens) ? data : undefined);
}

export function useConsoleQuery<Name extends QueryName>(
  name: Name,
  input: QueryInput<Name>,
  { keepPrevious, isSlow, ...options }: Options = {},
): UseQueryResult<QueryResult<Name>> {
  const lens = useLens();
  return useQuery({
    ...consoleQuery(name, input, lens),
    meta: { isSlow },
    placeholderData: keepPrevious ? keptWithin(lens) : undefined,
    ...options,
  });
}

export function joinPages<Page extends Paged>({ pages }: InfiniteData<Page>): Page {
  return { ...(pages[0] as Page), items: pages.flatMap((page) => page.items) };
}

/** Its `data` is the first page, with the `items` of all the pages loaded so far. */
export function usePagedQuery<Name extends PagedName>(
  name: Name,
  input: QueryInput<Name>,
  { keepPrevious, ...options }: Omit<Options, 'isSlow'> = {},
): UseInfiniteQueryResult<QueryResult<Name>> {
  const lens = useLens();
  return useInfiniteQuery({
    queryKey: [...consoleQuery(name, input, lens).queryKey, 'pages'],
    queryFn: ({ pageParam, signal }) =>
      consoleQuery(name, { ...input, cursor: pageParam }, lens).queryFn({ signal }) as Promise<Paged>,
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
    select: joinPages,
    placeholderData: keepPrevious ? keptWithin(lens) : undefined,
    ...options,
  }) as UseInfiniteQueryResult<QueryResult<Name>>;
}
