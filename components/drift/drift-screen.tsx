'use client';

import { Cable, Check, CircleCheck } from 'lucide-react';
import { parseAsStringLiteral, useQueryState } from 'nuqs';
import type { ReactNode } from 'react';
import { acceptDrift } from '@/app/actions/sync';
import { Warnings } from '@/components/access/impact';
import { LimitedChanges } from '@/components/activity/limited-notice';
import { CsvLink } from '@/components/data/csv-link';
import { useAction } from '@/components/data/mutations';
import { usePagedQuery } from '@/components/data/queries';
import { useSession } from '@/components/data/session';
import { useDialog, useFilter } from '@/components/data/url-state';
import { Segmented } from '@/components/objects/segmented';
import { SyncControls } from '@/components/sync/sync-button';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { EmptyState } from '@/components/ui/empty-state';
import { FilterInput } from '@/components/ui/field';
import { counted, sentenceCase } from '@/components/ui/format';
import { Page, PageHeader } from '@/components/ui/page';
import { QueryState } from '@/components/ui/query-state';
import { Toolbar } from '@/components/ui/toolbar';
import { DRIFT_LISTS, type DriftList } from '@/lib/connector/drift/statuses';
import { Disagreements } from './disagreements';
import { DriftItem } from './drift-item';
import { RevertDriftDialog } from './revert-drift-dialog';

/** Each has its impact worked out as it is shown. */
const PAGE_SIZE = 20;
const MAX_ACCEPTED = 500;
const STATUS = parseAsStringLiteral(DRIFT_LISTS).withDefault('open').withOptions({ history: 'push' });
const OPTIONS = DRIFT_LISTS.map((value) => ({ value, label: sentenceCase(value) }));

export function DriftScreen(): ReactNode {
  const [status, setStatus] = useQueryState('status', STATUS);
  const filter = useFilter();
  const input = { status, filter: filter.text };
  const query = usePagedQuery('drift', { ...input, limit: PAGE_SIZE });
  const revert = useDialog('revert');
  const acceptAll = useDialog('accept-all');
  const answer = query.isError ? undefined : query.data;
  const ids = (answer?.items ?? [])
    .flatMap(({ id, refusalToAccept }) => (refusalToAccept ? [] : id))
    .slice(0, MAX_ACCEPTED);
  return (
    <Page>
      <PageHeader
        title="Drift"
        description="Changes of access that were made in the connected metastore, and not through Grantline."
        actions={
          <>
            <SyncControls />
            <CsvLink name="drift" input={input} />
          </>
        }
      />
      {answer?.limited && <LimitedChanges />}
      <Warnings warnings={answer?.caveats ?? []} />
      <Disagreements disagreements={answer?.disagreements ?? []} />
      <Toolbar
        count={answer && counted(answer.total, 'change')}
        actions={
          ids.length > 1 && (
            <Button icon={Check} refusal={null} onClick={() => acceptAll.open()}>
              Accept these {ids.length}
            </Button>
          )
        }
      >
        <Segmented label="Status" value={status} options={OPTIONS} onChange={(picked) => void setStatus(picked)} />
        <FilterInput label="Filter by object" {...filter.input} />
      </Toolbar>
      <QueryState query={query} empty={<NoDrift {...input} />}>
        {({ items }) => (
          <ul aria-label="Drift" className="divide-y rounded-lg border">
            {items.map((drift) => (
              <DriftItem key={drift.id} drift={drift} onRevert={() => revert.open(String(drift.id))} />
            ))}
          </ul>
        )}
      </QueryState>
      {revert.isOpen && revert.subject && <RevertDriftDialog id={revert.subject} onClose={revert.close} />}
      {acceptAll.isOpen && ids.length > 0 && <AcceptAll ids={ids} onClose={acceptAll.close} />}
    </Page>
  );
}

function NoDrift({ status, filter }: { status: DriftList; filter: string }): ReactNode {
  if (!useSession().upstream) {
    return (
      <EmptyState icon={Cable} title="No metastore is connected">
        Every change is made here, so nothing can drift.
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={CircleCheck} title={`No ${status} drift${filter && ' matches'}`}>
      Each sync looks for more.
    </EmptyState>
  );
}

function AcceptAll({ ids, onClose }: { ids: number[]; onClose: () => void }): ReactNode {
  const accept = useAction(acceptDrift, { success: 'Drift accepted', onSuccess: onClose });
  return (
    <Dialog
      title={`Accept ${counted(ids.length, 'change')}`}
      description="They stay in force and leave this list, with your name beside them."
      submit={{ label: 'Accept', onSubmit: () => accept.mutate({ ids }), busy: accept.isPending }}
      error={accept.error}
      onClose={onClose}
    />
  );
}
