'use client';

import { History, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { CsvLink } from '@/components/data/csv-link';
import { usePagedQuery } from '@/components/data/queries';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Page, PageHeader } from '@/components/ui/page';
import { QueryState } from '@/components/ui/query-state';
import { EntryList } from './entry-list';
import { ActivityFilters, inputOf, useActivityFilters } from './filters';
import { LimitedChanges } from './limited-notice';

export function ActivityScreen(): ReactNode {
  const state = useActivityFilters();
  const [filters, setFilters] = state;
  const isFiltered = Object.values(filters).some(Boolean);
  const input = inputOf(state);
  const query = usePagedQuery('activity', input);
  return (
    <Page>
      <PageHeader
        title="Activity"
        description="Who changed what, when and why, newest first. Open a revision to see all of it, or to revert it."
        actions={
          <>
            {isFiltered && (
              <Button variant="ghost" onClick={() => void setFilters(null)}>
                Clear filters
              </Button>
            )}
            <CsvLink name="activity" input={input} />
          </>
        }
      />
      <ActivityFilters state={state} />
      {query.data?.limited && <LimitedChanges />}
      <QueryState
        query={query}
        empty={
          isFiltered ? (
            <EmptyState icon={SearchX} title="No change matches these filters" />
          ) : (
            <EmptyState icon={History} title="No change that you may see is on record">
              Changes appear here once you own or manage an object, or are granted READ METADATA on one.
            </EmptyState>
          )
        }
      >
        {({ items }) => <EntryList label="Activity" entries={items} />}
      </QueryState>
    </Page>
  );
}
