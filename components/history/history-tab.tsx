'use client';

import { History, Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { EntryList } from '@/components/activity/entry-list';
import { activityHref } from '@/components/activity/hrefs';
import { CsvLink } from '@/components/data/csv-link';
import { plainRef } from '@/components/data/hrefs';
import { usePagedQuery } from '@/components/data/queries';
import { ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Notice } from '@/components/ui/notice';
import { QueryState } from '@/components/ui/query-state';
import type { ObjectSummary } from '@/lib/catalog/object';

export function HistoryTab({ object }: { object: ObjectSummary }): ReactNode {
  const query = usePagedQuery('history', plainRef(object), { enabled: object.canReadMetadata });
  if (!object.canReadMetadata) {
    return (
      <EmptyState icon={Lock} title="You may not see this history">
        It names other people’s grants, so it takes READ METADATA.
      </EmptyState>
    );
  }
  return (
    <div className="flex flex-col gap-3">
      {query.data?.limited && (
        <Notice>Changes to a catalog or schema above this are left out where you lack READ METADATA.</Notice>
      )}
      <QueryState query={query} empty={<EmptyState icon={History} title="No change is on record" />}>
        {({ items }) => (
          <>
            <div className="flex justify-end gap-2">
              <ButtonLink href={activityHref(object)} variant="ghost">
                Filter in Activity
              </ButtonLink>
              <CsvLink name="history" input={plainRef(object)} />
            </div>
            <EntryList label="History" entries={items} />
          </>
        )}
      </QueryState>
    </div>
  );
}
