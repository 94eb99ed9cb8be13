'use client';

import { useQuery, useQueryClient, type UseQueryResult } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import { fetchJson } from '@/components/data/http';
import type { SyncStatus } from '@/lib/connector/status';

const STATUS_URL = '/api/console/sync';

export function isSyncing(status: SyncStatus | undefined): boolean {
  return Boolean(status?.progress || status?.isRequested);
}

/** For an account admin. Follows the sync, and refreshes the page when one ends, since it can change any answer. */
export function useSyncStatus(): UseQueryResult<SyncStatus> {
  const client = useQueryClient();
  const query = useQuery({
    queryKey: [STATUS_URL],
    queryFn: ({ signal }) => fetchJson<SyncStatus>(STATUS_URL, { signal }),
    refetchInterval: ({ state: { data } }) => (isSyncing(data) ? 1000 : 10_000),
  });
  const finishedAt = query.data && (query.data.last?.finishedAt ?? null);
  const seen = useRef(finishedAt);
  useEffect(() => {
    if (seen.current !== undefined && seen.current !== finishedAt)
      void client.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== STATUS_URL });
    seen.current = finishedAt;
  }, [client, finishedAt]);
  return query;
}
