'use client';

import { SearchX, Undo2 } from 'lucide-react';
import { useParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { CsvLink } from '@/components/data/csv-link';
import { usePagedQuery } from '@/components/data/queries';
import { hasCode } from '@/components/data/query-client';
import { useDialog } from '@/components/data/url-state';
import { ExportButton } from '@/components/export/export-dialog';
import { BackLink } from '@/components/ui/back-link';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { counted } from '@/components/ui/format';
import { Page, PageHeader } from '@/components/ui/page';
import { QueryState } from '@/components/ui/query-state';
import { Time } from '@/components/ui/time';
import { ChangeList } from './change-list';
import { Byline } from './entry-list';
import { LimitedNotice } from './limited-notice';
import { RevertDialog } from './revert-dialog';

export function EntryScreen(): ReactNode {
  const input = { revision: useParams<{ revision: string }>().revision };
  const query = usePagedQuery('entry', input);
  const dialog = useDialog('revert');
  const isMissing = query.error && (hasCode(query.error, 'NOT_FOUND') || hasCode(query.error, 'INVALID'));
  return (
    <Page>
      <BackLink href="/activity">Activity</BackLink>
      {isMissing ? (
        <>
          <h1 className="sr-only">Not found</h1>
          <EmptyState icon={SearchX} title="There is no such revision that you can see" />
        </>
      ) : (
        <QueryState query={query}>
          {(entry) => (
            <>
              <PageHeader
                title={`Revision ${entry.revision}`}
                description={
                  <>
                    <Byline entry={entry} />
                    <Time at={entry.at} />
                    {entry.total !== null && ` · ${counted(entry.total, 'change')}`}
                  </>
                }
                actions={
                  <>
                    <CsvLink name="entry" input={input} />
                    <ExportButton of={input} />
                    <Button icon={Undo2} refusal={null} onClick={() => dialog.open()}>
                      Revert
                    </Button>
                  </>
                }
              />
              {entry.limited && <LimitedNotice />}
              <ChangeList boxed changes={entry.items} />
            </>
          )}
        </QueryState>
      )}
      {dialog.isOpen && <RevertDialog revision={input.revision} onClose={dialog.close} />}
    </Page>
  );
}
