'use client';

import type { UseInfiniteQueryResult, UseQueryResult } from '@tanstack/react-query';
import { CalendarOff, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { type ErrorCode, isGrantlineError } from '@/lib/evaluator/errors';
import { isNoRecord } from '@/lib/history/no-record';
import { Button } from './button';
import { EmptyState } from './empty-state';
import { formatCount } from './format';
import { Notice } from './notice';

interface QueryStateProps<Data> {
  query: UseQueryResult<Data> | UseInfiniteQueryResult<Data>;
  /** Drawn when the data has no `items`; usually an `<EmptyState>`. */
  empty?: ReactNode;
  /** The filter in force. With one, no items is "no match" and not "empty". */
  filter?: string;
  children: (data: Data) => ReactNode;
}

/** Draws loading, failed, empty, no match and no record as different things, and a paged query's "Show more". */
export function QueryState<Data>({ query, empty, filter, children }: QueryStateProps<Data>): ReactNode {
  if (isNoRecord(query.error)) {
    return (
      <EmptyState icon={CalendarOff} title="No record">
        {query.error?.message} That does not mean that nobody had access.
      </EmptyState>
    );
  }
  const paged = 'fetchNextPage' in query ? query : undefined;
  const failure = query.error && (
    <Failed error={query.error} onRetry={paged?.isFetchNextPageError ? paged.fetchNextPage : query.refetch} />
  );
  // An answer that could not be refreshed may be wrong by now, so it gives way to the failure.
  if (failure && !paged?.isFetchNextPageError) return failure;
  if (query.data === undefined) return <Loading />;

  const { items, total } = (query.data ?? {}) as { items?: unknown[]; total?: number };
  if (items?.length === 0 && !paged?.hasNextPage) {
    if (query.isPlaceholderData) return <Loading />;
    if (filter) return <EmptyState icon={SearchX} title={`Nothing matches “${filter}”`} />;
    if (empty) return empty;
  }
  return (
    <>
      {children(query.data)}
      {failure}
      {paged?.hasNextPage && !failure && (
        <div className="flex items-center justify-center gap-3 py-2 text-xs text-muted">
          {items && total !== undefined && `${formatCount(items.length)} of ${formatCount(total)}`}
          <Button size="sm" busy={paged.isFetchingNextPage} onClick={() => void paged.fetchNextPage()}>
            Show more
          </Button>
        </div>
      )}
    </>
  );
}

export function Loading(): ReactNode {
  return (
    <div role="status" aria-label="Loading" className="flex flex-col gap-3 py-2 motion-safe:animate-pulse">
      {['w-2/5', 'w-4/5', 'w-3/5'].map((width) => (
        <div key={width} className={`h-4 rounded-sm bg-hover ${width}`} />
      ))}
    </div>
  );
}

/** Any other code is a refusal, which asking again would only repeat. */
const PASSING: readonly ErrorCode[] = ['UNAVAILABLE', 'RATE_LIMITED', 'CONFLICT'];

export function Failed({ error, onRetry }: { error: Error; onRetry: () => unknown }): ReactNode {
  return (
    <Notice tone="danger" role="alert">
      {error.message}{' '}
      {(!isGrantlineError(error) || PASSING.includes(error.code)) && (
        <button type="button" className="font-medium underline underline-offset-2" onClick={() => onRetry()}>
          Try again
        </button>
      )}
    </Notice>
  );
}
