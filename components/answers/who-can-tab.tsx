'use client';

import { Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { Warnings } from '@/components/access/impact';
import { CsvLink } from '@/components/data/csv-link';
import { usePagedQuery } from '@/components/data/queries';
import { useFilter } from '@/components/data/url-state';
import { TimePicker } from '@/components/lens/time-picker';
import { PrincipalLink } from '@/components/principals/principal-link';
import { EmptyState } from '@/components/ui/empty-state';
import { FilterInput } from '@/components/ui/field';
import { counted } from '@/components/ui/format';
import { QueryState } from '@/components/ui/query-state';
import { Toolbar } from '@/components/ui/toolbar';
import type { ObjectRef } from '@/lib/evaluator/names';
import { ObjectField, PrivilegeField } from './fields';
import { checkHref } from './hrefs';
import { useObjectQuestion } from './question';
import { WhyRow, WhyTable } from './why-table';

export function WhoCanTab(): ReactNode {
  const { object, summary, privilege } = useObjectQuestion();
  return (
    <div className="flex flex-col gap-3">
      <search aria-label="Question" className="grid items-end gap-3 md:grid-cols-[1fr_13rem_auto]">
        <ObjectField />
        <PrivilegeField value={privilege} options={summary.data?.askable} />
        <TimePicker label="At another time" />
      </search>
      {object ? (
        <QueryState query={summary}>
          {() => <People key={JSON.stringify([object, privilege])} object={object} privilege={privilege} />}
        </QueryState>
      ) : (
        <EmptyState icon={Users} title="Pick an object">
          See every user and service principal who can use it, by any route, now or on a past day.
        </EmptyState>
      )}
    </div>
  );
}

function People({ object, privilege }: { object: ObjectRef; privilege: string }): ReactNode {
  const filter = useFilter();
  const input = { ...object, privilege, filter: filter.text };
  const query = usePagedQuery('whoCan', input, { keepPrevious: true });
  const answer = query.isError ? undefined : query.data;
  return (
    <>
      <Toolbar count={answer && counted(answer.total, 'principal')} actions={<CsvLink name="whoCan" input={input} />}>
        <FilterInput label="Filter principals" {...filter.input} />
      </Toolbar>
      <Warnings warnings={answer?.caveats ?? []} />
      <QueryState query={query} filter={filter.text} empty={<EmptyState title={`Nobody can use ${privilege} here`} />}>
        {({ items }) => (
          <WhyTable label="Who can" subject="Principal">
            {items.map((person) => (
              <WhyRow
                key={person.name}
                kind={person.kind}
                name={person.name}
                href={checkHref(object, privilege, person.name)}
              >
                <PrincipalLink principal={person} />
              </WhyRow>
            ))}
          </WhyTable>
        )}
      </QueryState>
    </>
  );
}
