'use client';

import { Send } from 'lucide-react';
import { useSearchParams } from 'next/navigation';
import { type ReactNode, use } from 'react';
import { retryChange } from '@/app/actions/outbox';
import { CsvLink } from '@/components/data/csv-link';
import { useAction } from '@/components/data/mutations';
import { OutboxContext } from '@/components/data/outbox-context';
import type { QueryInput } from '@/components/data/queries';
import { useSession } from '@/components/data/session';
import { useDialog } from '@/components/data/url-state';
import { LimitedNotice } from '@/components/lens/limited-notice';
import { SyncControls } from '@/components/sync/sync-button';
import { BackLink } from '@/components/ui/back-link';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { counted } from '@/components/ui/format';
import { Page, PageHeader } from '@/components/ui/page';
import { QueryState } from '@/components/ui/query-state';
import { Tabs } from '@/components/ui/tabs';
import { toast } from '@/components/ui/toast';
import { CancelDialog } from './cancel-dialog';
import { HandOver } from './hand-over';
import { outboxHref } from './hrefs';
import { PartList } from './part-list';
import { useParts } from './use-parts';

const TABS = [
  { status: 'open', label: 'Open', empty: 'Nothing is waiting' },
  { status: 'failed', label: 'Failed', empty: 'Nothing has failed' },
  { status: 'done', label: 'Done', empty: 'Nothing has landed yet' },
  { status: 'cancelled', label: 'Cancelled', empty: 'Nothing has been cancelled' },
] as const;
const HOW_TO_FILL = 'A grant, a revoke or a change of owner waits here until a connected metastore has it.';

export function OutboxScreen(): ReactNode {
  const { upstream } = useSession();
  const { writing } = use(OutboxContext);
  const change = useSearchParams().get('change');
  const description = !upstream
    ? 'No metastore is connected, so every change is in force at once.'
    : writing
      ? 'Grants and owners that were decided here. Grantline sends each to the connected metastore and reads it back.'
      : 'Grants and owners that were decided here. Grantline only reads the connected metastore, so someone runs their SQL.';
  if (change) {
    return (
      <Page>
        <BackLink href={outboxHref()}>Outbox</BackLink>
        <PageHeader
          title="One change"
          description={description}
          actions={
            <>
              <SyncControls />
              <ChangeActions change={change} />
            </>
          }
        />
        <Parts input={{ change, status: 'all' }} empty="There is no such change that you can see">
          <HandOver of={{ change }} />
        </Parts>
      </Page>
    );
  }
  const tabs = TABS.map(({ status, label, empty }) => ({
    id: status,
    label,
    content: (
      <Parts input={{ status }} empty={empty}>
        {status === 'open' && <HandOver of={{}} />}
      </Parts>
    ),
  }));
  return (
    <Page>
      <PageHeader
        title="Outbox"
        description={description}
        actions={
          <>
            <SyncControls />
            <CsvLink name="outbox" input={{ status: 'all' }} />
          </>
        }
      />
      <Tabs label="Outbox" tabs={tabs} />
    </Page>
  );
}

interface PartsProps {
  input: QueryInput<'outbox'>;
  empty: string;
  children?: ReactNode;
}

function Parts({ input, empty, children }: PartsProps): ReactNode {
  const query = useParts({ ...input, limit: 50 });
  return (
    <div className="flex flex-col gap-3">
      {query.data?.limited && <LimitedNotice to="your own changes, and those to" />}
      <QueryState
        query={query}
        empty={
          <EmptyState icon={Send} title={empty}>
            {input.status === 'open' && HOW_TO_FILL}
          </EmptyState>
        }
      >
        {({ items }) => (
          <>
            {children}
            <PartList label="Changes" parts={items} />
          </>
        )}
      </QueryState>
    </div>
  );
}

function ChangeActions({ change }: { change: string }): ReactNode {
  const retry = useAction(retryChange, {
    toastError: true,
    onSuccess: ({ parts }) => toast.success(`${counted(parts, 'part')} waiting again`),
  });
  const asking = useDialog('cancel');
  const failed = useParts({ change, status: 'failed', limit: 1 }).data?.items.length;
  const open = useParts({ change, limit: 1 }).data?.items.length;
  return (
    <>
      <Button
        refusal={failed ? null : 'No part has failed.'}
        busy={retry.isPending}
        onClick={() => retry.mutate({ change })}
      >
        Retry all
      </Button>
      <Button refusal={open ? null : 'No part is open.'} onClick={() => asking.open()}>
        Cancel all
      </Button>
      {asking.isOpen && <CancelDialog change={change} onClose={asking.close} />}
    </>
  );
}
