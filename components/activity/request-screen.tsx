'use client';

import { useParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { useConsoleQuery } from '@/components/data/queries';
import { useSession } from '@/components/data/session';
import { DecisionDialog } from '@/components/requests/decision-dialog';
import { RequestCard } from '@/components/requests/request-card';
import { Page, PageHeader } from '@/components/ui/page';
import { QueryState } from '@/components/ui/query-state';

/** One access request, which an entry of the log links to. */
export function RequestScreen(): ReactNode {
  const query = useConsoleQuery('request', { id: useParams<{ id: string }>().id });
  const { name } = useSession();
  return (
    <Page narrow>
      <PageHeader title="Access request" />
      <QueryState query={query}>
        {(request) => <RequestCard request={request} isOwn={request.requester === name} />}
      </QueryState>
      <DecisionDialog decision="approve" />
      <DecisionDialog decision="deny" />
    </Page>
  );
}
