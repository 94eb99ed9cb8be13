'use client';

import { KeyRound } from 'lucide-react';
import { parseAsStringLiteral, useQueryState } from 'nuqs';
import type { ReactNode } from 'react';
import { CsvLink } from '@/components/data/csv-link';
import { usePagedQuery } from '@/components/data/queries';
import { useSession } from '@/components/data/session';
import { useFilter } from '@/components/data/url-state';
import { Segmented } from '@/components/objects/segmented';
import { EmptyState } from '@/components/ui/empty-state';
import { FilterInput } from '@/components/ui/field';
import { counted } from '@/components/ui/format';
import { ObjectLink } from '@/components/ui/names';
import { QueryState } from '@/components/ui/query-state';
import { Toolbar } from '@/components/ui/toolbar';
import { inWords } from '@/lib/evaluator/names';
import { PrincipalField, PrivilegeField } from './fields';
import { Holdings } from './holdings';
import { checkHref } from './hrefs';
import { Qualifiers } from './qualifiers';
import { useAccessQuestion } from './question';
import { WhyRow, WhyTable } from './why-table';

const LISTS = [
  { value: 'reach', label: 'Can use' },
  { value: 'grants', label: 'Grants' },
  { value: 'owned', label: 'Owns' },
] as const;
const listParam = parseAsStringLiteral(LISTS.map(({ value }) => value)).withDefault('reach');

export function ReachTab(): ReactNode {
  const { asksAboutOthers } = useSession();
  const { principal, privilege = 'SELECT' } = useAccessQuestion();
  const [list, setList] = useQueryState('list', listParam.withOptions({ history: 'push' }));
  return (
    <div className="flex flex-col gap-3">
      <search aria-label="Question" className="flex flex-wrap items-end gap-3">
        {(asksAboutOthers || principal) && (
          <div className="w-96 max-w-full">
            <PrincipalField />
          </div>
        )}
        <Segmented label="List" value={list} onChange={(picked) => void setList(picked)} options={LISTS} />
        <div className={list === 'reach' ? 'w-52' : 'invisible'}>
          <PrivilegeField value={privilege} />
        </div>
      </search>
      {/* The last list stays in view while a filter is typed, and never under another question. */}
      {list === 'reach' ? (
        <Reached key={`${principal} ${privilege}`} principal={principal} privilege={privilege} />
      ) : (
        <Holdings principal={principal} of={list} />
      )}
    </div>
  );
}

function Reached({ principal, privilege }: { principal?: string; privilege: string }): ReactNode {
  const filter = useFilter();
  const input = { principal, privilege, filter: filter.text };
  const query = usePagedQuery('reach', input, { keepPrevious: true });
  return (
    <>
      <Toolbar
        count={query.isSuccess && counted(query.data.total, 'object')}
        actions={<CsvLink name="reach" input={input} />}
      >
        <FilterInput label="Filter objects" {...filter.input} />
      </Toolbar>
      <Qualifiers query={query} />
      <QueryState
        query={query}
        filter={filter.text}
        empty={
          <EmptyState icon={KeyRound} title={`No object${query.data?.limited ? ' in your view' : ''} for ${privilege}`}>
            Try another privilege, or check an object to see what is missing.
          </EmptyState>
        }
      >
        {({ items }) => (
          <WhyTable label="Objects reached" subject="Object">
            {items.map((object) => (
              <WhyRow
                key={inWords(object)}
                kind={object.kind}
                name={inWords(object)}
                href={checkHref(object, privilege, principal)}
              >
                <ObjectLink object={object} />
              </WhyRow>
            ))}
          </WhyTable>
        )}
      </QueryState>
    </>
  );
}
