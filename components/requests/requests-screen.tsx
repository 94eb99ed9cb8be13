'use client';

import { useQueryClient } from '@tanstack/react-query';
import { Inbox } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { usePagedQuery } from '@/components/data/queries';
import { useSession } from '@/components/data/session';
import { ButtonLink } from '@/components/ui/button';
import { Badge } from '@/components/ui/chip';
import { EmptyState } from '@/components/ui/empty-state';
import { formatCount } from '@/components/ui/format';
import { Page, PageHeader } from '@/components/ui/page';
import { QueryState } from '@/components/ui/query-state';
import { Tabs } from '@/components/ui/tabs';
import { DecisionDialog } from './decision-dialog';
import { RequestCard } from './request-card';

const EMPTY = {
  inbox: { title: 'Nothing is waiting for you', next: 'Requests for what you manage arrive here.' },
  mine: { title: 'You have not asked for anything', next: 'Find something in the catalog and choose Request access.' },
  decided: { title: 'You have not decided any request', next: 'What you approve or deny is kept here.' },
};

export function RequestsScreen(): ReactNode {
  const { requestsWaiting } = useSession();
  const inbox = <>Inbox {requestsWaiting > 0 && <Badge tone="accent">{formatCount(requestsWaiting)}</Badge>}</>;
  return (
    <Page narrow>
      <PageHeader title="Requests" />
      <Tabs
        label="Requests"
        tabs={[
          { id: 'inbox', label: inbox, content: <RequestList box="inbox" /> },
          { id: 'mine', label: 'My requests', content: <RequestList box="mine" /> },
          { id: 'decided', label: 'Decided by me', content: <RequestList box="decided" /> },
        ]}
      />
      <DecisionDialog decision="approve" />
      <DecisionDialog decision="deny" />
    </Page>
  );
}

function RequestList({ box }: { box: keyof typeof EMPTY }): ReactNode {
  const query = usePagedQuery('requests', { box, limit: 25 }, { refetchInterval: 30_000 });
  const client = useQueryClient();
  const { requestsWaiting } = useSession();
  const isCountBehind = box === 'inbox' && query.data !== undefined && query.data.total !== requestsWaiting;
  useEffect(() => {
    if (isCountBehind)
      void client.invalidateQueries({ predicate: ({ queryKey: [name] }) => name === 'session' || name === 'requests' });
  }, [client, isCountBehind]);
  const { title, next } = EMPTY[box];
  const toOwn = box === 'inbox' && <ButtonLink href="/requests?tab=mine">See my own requests</ButtonLink>;
  return (
    <div className="flex flex-col gap-3">
      <QueryState
        query={query}
        empty={
          <EmptyState icon={Inbox} title={title} action={toOwn}>
            {next}
          </EmptyState>
        }
      >
        {({ items }) =>
          items.map((request) => <RequestCard key={request.id} request={request} isOwn={box === 'mine'} />)
        }
      </QueryState>
    </div>
  );
}
