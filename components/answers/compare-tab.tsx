'use client';

import { Equal, GitCompareArrows } from 'lucide-react';
import { parseAsString, parseAsStringLiteral, useQueryState } from 'nuqs';
import type { ReactNode } from 'react';
import { CsvLink } from '@/components/data/csv-link';
import { usePagedQuery } from '@/components/data/queries';
import { useFilter } from '@/components/data/url-state';
import { Segmented } from '@/components/objects/segmented';
import { PrincipalByName } from '@/components/search/pickers';
import { EmptyState } from '@/components/ui/empty-state';
import { FilterInput } from '@/components/ui/field';
import { formatCount } from '@/components/ui/format';
import { Link } from '@/components/ui/link';
import { ObjectLink } from '@/components/ui/names';
import { QueryState } from '@/components/ui/query-state';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import { Toolbar } from '@/components/ui/toolbar';
import { Verdict } from '@/components/ui/verdict';
import type { Comparison } from '@/lib/access/reach';
import { inWords } from '@/lib/evaluator/names';
import { PrincipalField, PrivilegeField } from './fields';
import { checkHref } from './hrefs';
import { Qualifiers } from './qualifiers';
import { useAccessQuestion } from './question';

const SHOWN = [
  { value: 'different', label: 'Differences' },
  { value: 'all', label: 'All' },
] as const;
const showParam = parseAsStringLiteral(SHOWN.map(({ value }) => value)).withDefault('different');
const SIDES = ['first', 'second'] as const;

export function CompareTab(): ReactNode {
  const { principal, privilege = 'SELECT' } = useAccessQuestion();
  const [other, setOther] = useQueryState('other', parseAsString.withOptions({ history: 'push' }));
  const pair = other ? { principal, other, privilege } : null;
  return (
    <div className="flex flex-col gap-3">
      <search aria-label="Question" className="grid items-start gap-3 md:grid-cols-[1fr_1fr_13rem]">
        <PrincipalField />
        <PrincipalByName label="Compared with" name={other} onChange={(picked) => void setOther(picked)} />
        <PrivilegeField value={privilege} />
      </search>
      {pair ? (
        <Compared key={JSON.stringify(pair)} {...pair} />
      ) : (
        <EmptyState icon={GitCompareArrows} title="Pick someone to compare with">
          See what one can use and the other cannot, such as why a new colleague’s query fails.
        </EmptyState>
      )}
    </div>
  );
}

function Compared(pair: { principal?: string; other: string; privilege: string }): ReactNode {
  const filter = useFilter();
  const [show, setShow] = useQueryState('show', showParam);
  const input = { ...pair, show, filter: filter.text };
  const query = usePagedQuery('compare', input, { keepPrevious: true });
  const none = show === 'all' ? `Neither has ${pair.privilege} on anything` : `No difference in ${pair.privilege}`;
  return (
    <>
      {query.isSuccess && <Counts comparison={query.data} />}
      <Toolbar actions={<CsvLink name="compare" input={input} />}>
        <FilterInput label="Filter objects" {...filter.input} />
        <Segmented label="Show" value={show} onChange={(picked) => void setShow(picked)} options={SHOWN} />
      </Toolbar>
      <Qualifiers query={query} />
      <QueryState
        query={query}
        filter={filter.text}
        empty={<EmptyState icon={Equal} title={query.data?.limited ? `${none} in your view` : none} />}
      >
        {(comparison) => <Rows comparison={comparison} privilege={pair.privilege} />}
      </QueryState>
    </>
  );
}

function Counts({ comparison: { first, second, counts } }: { comparison: Comparison }): ReactNode {
  const figures = [
    { label: `Only ${first}`, count: counts.onlyFirst },
    { label: 'Both', count: counts.both },
    { label: `Only ${second}`, count: counts.onlySecond },
  ];
  return (
    <dl className="grid grid-cols-3 divide-x rounded-lg border">
      {figures.map(({ label, count }, index) => (
        <div key={index} className="px-3 py-2">
          <dt className="truncate text-xs text-muted">{label}</dt>
          <dd className="text-base font-semibold tabular-nums">{formatCount(count)}</dd>
        </div>
      ))}
    </dl>
  );
}

function Rows({ comparison, privilege }: { comparison: Comparison; privilege: string }): ReactNode {
  return (
    <Table
      fixed
      label="Comparison"
      head={
        <>
          <Th>Object</Th>
          {SIDES.map((side) => (
            <Th key={side} title={comparison[side]} className="w-1/4 truncate">
              {comparison[side]}
            </Th>
          ))}
        </>
      }
    >
      {comparison.items.map((item) => (
        <Tr key={inWords(item)}>
          <Td className="py-0">
            <ObjectLink object={item} />
          </Td>
          {SIDES.map((side) => (
            <Td key={side} className="p-1!">
              <Link
                href={checkHref(item, privilege, comparison[side])}
                title="See why"
                className="flex h-7 items-center rounded-md px-2 hover:bg-hover"
              >
                <Verdict value={item[side] ? 'yes' : 'none'} />
              </Link>
            </Td>
          ))}
        </Tr>
      ))}
    </Table>
  );
}
