'use client';

import { Inbox as InboxIcon, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { usePagedQuery } from '@/components/data/queries';
import { useSession } from '@/components/data/session';
import { useFilter } from '@/components/data/url-state';
import { Button, ButtonLink } from '@/components/ui/button';
import { Badge } from '@/components/ui/chip';
import { EmptyState } from '@/components/ui/empty-state';
import { Checkbox, FilterInput } from '@/components/ui/field';
import { formatCount } from '@/components/ui/format';
import { Page, PageHeader } from '@/components/ui/page';
import { QueryState } from '@/components/ui/query-state';
import { Tabs } from '@/components/ui/tabs';
import type { AccessRequest } from '@/lib/requests/view';
import { type Batch, BulkDialog } from './bulk-dialog';
import { DecisionDialogs } from './decision-dialog';
import { askHref } from './hrefs';
import { RequestCard } from './request-card';
import { titleOf } from './summary';
import { useInboxCount } from './use-inbox-count';

const EMPTY = {
  inbox: {
    title: 'Nothing is waiting for you',
    next: 'Requests for what you manage arrive here.',
    action: <ButtonLink href="/requests?tab=mine">See my own requests</ButtonLink>,
  },
  mine: {
    title: 'You have not asked for anything',
    next: 'Find something in the catalog and choose Request access.',
    action: <ButtonLink href="/catalog">Open the catalog</ButtonLink>,
  },
  decided: { title: 'You have not decided any request', next: 'What you approve or deny is kept here.', action: null },
};

const NO_MATCH = { title: 'No request matches', next: 'Try less of the name or the reason.', action: null };

export function RequestsScreen(): ReactNode {
  const { requestsWaiting, mayReview, accountAdmin } = useSession();
  const mayDecide = mayReview || accountAdmin;
  const [batch, setBatch] = useState<Batch | null>(null);
  const cards = (items: AccessRequest[]): ReactNode =>
    items.map((request) => <RequestCard key={request.id} request={request} />);
  const inbox = {
    id: 'inbox',
    label: <>Inbox {requestsWaiting > 0 && <Badge tone="accent">{formatCount(requestsWaiting)}</Badge>}</>,
    content: <RequestList box="inbox">{(items) => <Inbox items={items} onDecide={setBatch} />}</RequestList>,
  };
  const mine = { id: 'mine', label: 'My requests', content: <RequestList box="mine">{cards}</RequestList> };
  const decided = { id: 'decided', label: 'Decided by me', content: <RequestList box="decided">{cards}</RequestList> };
  return (
    <Page narrow>
      <PageHeader
        title="Requests"
        actions={
          <ButtonLink icon={Plus} href={askHref({})}>
            New request
          </ButtonLink>
        }
      />
      <Tabs label="Requests" tabs={mayDecide ? [inbox, mine, decided] : [mine, inbox, decided]} />
      <DecisionDialogs />
      {batch && <BulkDialog {...batch} onClose={() => setBatch(null)} />}
    </Page>
  );
}

interface ListProps {
  box: keyof typeof EMPTY;
  children: (items: AccessRequest[]) => ReactNode;
}

function RequestList({ box, children }: ListProps): ReactNode {
  const filter = useFilter();
  const input = { box, filter: filter.text, limit: 25 };
  const query = usePagedQuery('requests', input, { refetchInterval: 30_000, keepPrevious: true });
  const isWhole = filter.text === '' && !query.isPlaceholderData;
  useInboxCount(box === 'inbox' && isWhole ? query.data?.total : undefined);
  const { title, next, action } = isWhole ? EMPTY[box] : NO_MATCH;
  const hasFilter = !isWhole || filter.input.value !== '' || (query.data?.total ?? 0) > 1;
  return (
    <div className="flex flex-col gap-3">
      {hasFilter && (
        <FilterInput label="Filter by object, person or reason" className="w-80 max-w-full" {...filter.input} />
      )}
      <QueryState
        query={query}
        empty={
          <EmptyState icon={InboxIcon} title={title} action={action}>
            {next}
          </EmptyState>
        }
      >
        {({ items }) => children(items)}
      </QueryState>
    </div>
  );
}

function Inbox({ items, onDecide }: { items: AccessRequest[]; onDecide: (batch: Batch) => void }): ReactNode {
  const [ids, setIds] = useState<string[]>([]);
  const requests = items.filter(({ id }) => ids.includes(id));
  const count = formatCount(requests.length);
  return (
    <>
      <div className="sticky top-0 z-10 -my-2 flex h-11 items-center gap-2 bg-surface pl-3.25 sm:pl-4.25">
        <div className="mt-1 flex-1 text-muted">
          <Checkbox
            label="Select all shown"
            checked={requests.length === items.length}
            onChange={(checked) => setIds(checked ? items.map(({ id }) => id) : [])}
          />
        </div>
        {requests.length > 0 && (
          <>
            <Button refusal={null} onClick={() => onDecide({ decision: 'deny', requests })}>
              Deny {count}
            </Button>
            <Button variant="primary" refusal={null} onClick={() => onDecide({ decision: 'approve', requests })}>
              Approve {count}
            </Button>
          </>
        )}
      </div>
      {items.map((request) => (
        <RequestCard
          key={request.id}
          request={request}
          checkbox={
            <Checkbox
              label={
                <span className="sr-only">
                  Select: {request.requester}, {titleOf(request)}
                </span>
              }
              checked={ids.includes(request.id)}
              onChange={(checked) => setIds(checked ? [...ids, request.id] : ids.filter((id) => id !== request.id))}
            />
          }
        />
      ))}
    </>
  );
}
