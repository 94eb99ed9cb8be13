'use client';

import { Undo2 } from 'lucide-react';
import { useParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { effectHref } from '@/components/answers/hrefs';
import { CsvLink } from '@/components/data/csv-link';
import { withParams } from '@/components/data/hrefs';
import { usePagedQuery } from '@/components/data/queries';
import { hasCode } from '@/components/data/query-client';
import { useDialog } from '@/components/data/url-state';
import { ExportButton } from '@/components/export/export-dialog';
import { BackLink } from '@/components/ui/back-link';
import { Button } from '@/components/ui/button';
import { counted } from '@/components/ui/format';
import { Link } from '@/components/ui/link';
import { NotFound } from '@/components/ui/not-found';
import { Page, PageHeader } from '@/components/ui/page';
import { QueryState } from '@/components/ui/query-state';
import { Time } from '@/components/ui/time';
import { ChangeList } from './change-list';
import { Byline } from './entry-list';
import { LimitedChanges } from './limited-notice';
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
        <NotFound title="There is no such revision that you can see" />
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
              {entry.limited && <LimitedChanges />}
              <div className="flex flex-wrap gap-x-4">
                {entry.revision > 1 && (
                  <Link href={effectHref(entry.revision)} className="link py-0.5">
                    Who gained and lost access by it
                  </Link>
                )}
                <Link href={withParams('/catalog', { revision: String(entry.revision) })} className="link py-0.5">
                  The catalog at this revision
                </Link>
              </div>
              <ChangeList boxed changes={entry.items} />
            </>
          )}
        </QueryState>
      )}
      {dialog.isOpen && <RevertDialog revision={input.revision} onClose={dialog.close} />}
    </Page>
  );
}
