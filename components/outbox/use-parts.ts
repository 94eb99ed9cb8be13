'use client';

import { useQueryClient, type UseInfiniteQueryResult } from '@tanstack/react-query';
import { use, useEffect, useRef } from 'react';
import { PREVIEW_KEY } from '@/components/data/mutations';
import { OutboxContext } from '@/components/data/outbox-context';
import { type QueryInput, usePagedQuery } from '@/components/data/queries';
import type { Outbox } from '@/lib/connector/push/list';

/** A list of the outbox that keeps itself up to date. When a part moves on, so does all else on the page. */
export function useParts(input: QueryInput<'outbox'>, enabled = true): UseInfiniteQueryResult<Outbox> {
  const client = useQueryClient();
  const refetchInterval = use(OutboxContext).writing ? 3000 : 15_000;
  const query = usePagedQuery('outbox', input, { enabled, refetchInterval });
  const standing = query.data?.items.map(({ id, status }) => `${id} ${status}`).join();
  const last = useRef(standing);
  useEffect(() => {
    if (last.current !== undefined && standing !== undefined && last.current !== standing)
      void client.invalidateQueries({ predicate: ({ queryKey: [name] }) => name !== PREVIEW_KEY && name !== 'outbox' });
    last.current = standing;
  }, [client, standing]);
  return query;
}
