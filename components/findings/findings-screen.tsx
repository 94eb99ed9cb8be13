'use client';

import { SearchX, ShieldCheck } from 'lucide-react';
import { parseAsStringLiteral, useQueryStates } from 'nuqs';
import type { ReactNode } from 'react';
import { Warnings } from '@/components/access/impact';
import { CsvLink } from '@/components/data/csv-link';
import { usePagedQuery } from '@/components/data/queries';
import { useFilter } from '@/components/data/url-state';
import { LimitedNotice } from '@/components/lens/limited-notice';
import { Segmented } from '@/components/objects/segmented';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { FilterInput, Select } from '@/components/ui/field';
import { counted, formatCount, sentenceCase } from '@/components/ui/format';
import { Page, PageHeader } from '@/components/ui/page';
import { QueryState } from '@/components/ui/query-state';
import { FINDING_TYPES, SEVERITIES, STATUSES, type Status } from '@/lib/evaluator/findings/types';
import { FindingList } from './finding-list';
import { TypeFilter } from './type-filter';

const FILTERS = {
  status: parseAsStringLiteral(STATUSES).withDefault('open'),
  type: parseAsStringLiteral(FINDING_TYPES),
  severity: parseAsStringLiteral(SEVERITIES),
};

export function FindingsScreen(): ReactNode {
  const [{ status, type, severity }, setFilters] = useQueryStates(FILTERS, { history: 'push' });
  const filter = useFilter();
  const input = { status, type: type ?? undefined, severity: severity ?? undefined, filter: filter.text };
  const query = usePagedQuery('findings', input, { keepPrevious: true });
  const answer = query.isError ? undefined : query.data;
  const statusOptions = STATUSES.map((value) => ({
    value,
    label: `${sentenceCase(value)}${answer ? ` ${formatCount(answer.counts[value])}` : ''}`,
  }));
  const noMatch = (
    <EmptyState
      icon={SearchX}
      title={`No ${status} finding matches these filters`}
      action={<Button onClick={() => void setFilters({ type: null, severity: null })}>Clear filters</Button>}
    />
  );
  return (
    <Page>
      <PageHeader
        title="Findings"
        description="Access that is wider than it looks, things that no longer work, and grants that can go."
        actions={<CsvLink name="findings" input={input} />}
      />
      {answer?.limited && <LimitedNotice to="findings on" />}
      <Warnings warnings={answer?.caveats ?? []} />
      <div className="flex flex-col gap-4 md:flex-row md:items-start md:gap-5">
        <TypeFilter value={type} counts={answer?.counts} onChange={(picked) => void setFilters({ type: picked })} />
        <div className="flex min-w-0 flex-1 flex-col gap-3">
          <div className="flex flex-wrap items-center gap-2">
            <FilterInput label="Filter by object or principal" {...filter.input} />
            <Select
              aria-label="Severity"
              className="w-36"
              value={severity ?? ''}
              onChange={({ target }) => void setFilters({ severity: FILTERS.severity.parse(target.value) })}
            >
              <option value="">Any severity</option>
              {SEVERITIES.map((each) => (
                <option key={each} value={each}>
                  {sentenceCase(each)}
                </option>
              ))}
            </Select>
            <div className="ml-auto">
              <Segmented
                label="Status"
                value={status}
                options={statusOptions}
                onChange={(picked) => void setFilters({ status: picked })}
              />
            </div>
            <span role="status" className="sr-only">
              {answer && counted(answer.total, 'finding')}
            </span>
          </div>
          <QueryState
            query={query}
            filter={filter.text}
            empty={type || severity ? noMatch : <NoFindings status={status} limited={answer?.limited} />}
          >
            {({ items }) => <FindingList findings={items} />}
          </QueryState>
        </div>
      </div>
    </Page>
  );
}

function NoFindings({ status, limited }: { status: Status; limited?: boolean }): ReactNode {
  if (status === 'dismissed') {
    return (
      <EmptyState title="Nothing is dismissed">
        A finding that a manager accepts is kept here, with who did so and why.
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={ShieldCheck} title={limited ? 'No open findings in your view' : 'No open findings'}>
      {limited
        ? 'There may be some on other objects. A metastore admin sees them all.'
        : 'Findings follow every change, so there is no scan to start.'}
    </EmptyState>
  );
}
