'use client';

import { useQueryClient } from '@tanstack/react-query';
import { useEffect } from 'react';
import { useSession } from '@/components/data/session';

/** Keeps the rail's count and a list of the inbox in step, whichever of them hears of a change first. */
export function useInboxCount(listed: number | undefined): void {
  const client = useQueryClient();
  const { requestsWaiting } = useSession();
  const isBehind = listed !== undefined && listed !== requestsWaiting;
  useEffect(() => {
    if (isBehind)
      void client.invalidateQueries({ predicate: ({ queryKey: [name] }) => name === 'session' || name === 'requests' });
  }, [client, isBehind]);
}
