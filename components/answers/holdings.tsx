'use client';

import type { ReactNode } from 'react';
import { CsvLink } from '@/components/data/csv-link';
import { usePagedQuery } from '@/components/data/queries';
import { useSession } from '@/components/data/session';
import { useFilter } from '@/components/data/url-state';
import { Chip } from '@/components/ui/chip';
import { EmptyState } from '@/components/ui/empty-state';
import { FilterInput } from '@/components/ui/field';
import { counted } from '@/components/ui/format';
import { ObjectLink, ObjectName } from '@/components/ui/names';
import { QueryState } from '@/components/ui/query-state';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import { Time } from '@/components/ui/time';
import { Toolbar } from '@/components/ui/toolbar';
import type { Holding } from '@/lib/access/holdings';
import { inWords } from '@/lib/evaluator/names';
import { Qualifiers } from './qualifiers';

const HOLDINGS = {
  grants: { label: 'Grants held', about: 'Granted directly or through a group', none: 'No grants' },
  owned: { label: 'Objects owned', about: 'Owned directly or through a group', none: 'Owns nothing' },
  'owned-directly': { label: 'Owned objects', about: 'Owned itself, and not through a group', none: 'Owns nothing' },
};

interface HoldingsProps {
  principal?: string;
  of: keyof typeof HOLDINGS;
}

/** What a principal has been granted, or owns. */
export function Holdings(props: HoldingsProps): ReactNode {
  // The last list stays in view while a filter is typed, and never under another question.
  return <HoldingList key={`${props.principal} ${props.of}`} {...props} />;
}

function HoldingList(props: HoldingsProps): ReactNode {
  const filter = useFilter();
  const input = { ...props, filter: filter.text };
  const query = usePagedQuery('holdings', input, { keepPrevious: true });
  const self = useSession().name;
  const { label, about, none } = HOLDINGS[input.of];
  return (
    <div className="flex flex-col gap-3">
      <Toolbar
        count={query.isSuccess && `${about}: ${counted(query.data.total, 'object')}`}
        actions={<CsvLink name="holdings" input={input} />}
      >
        <FilterInput label="Filter objects" {...filter.input} />
      </Toolbar>
      <Qualifiers query={query} />
      <QueryState
        query={query}
        filter={filter.text}
        empty={<EmptyState title={query.data?.limited ? `${none} in your view` : none} />}
      >
        {({ items }) => (
          <Table
            fixed
            label={label}
            head={
              <>
                <Th className="w-2/5">Object</Th>
                <Th>Holds</Th>
              </>
            }
          >
            {items.map((holding) => (
              <Tr key={inWords(holding)} className="align-top">
                <Td>{holding.visible ? <ObjectLink object={holding} /> : <ObjectName object={holding} />}</Td>
                <Td>
                  <Held held={holding.held} principal={input.principal ?? self} />
                </Td>
              </Tr>
            ))}
          </Table>
        )}
      </QueryState>
    </div>
  );
}

function Held({ held, principal }: Pick<Holding, 'held'> & { principal: string }): ReactNode {
  return (
    <div className="flex flex-col gap-1">
      {[...new Set(held.map(({ through }) => through))].map((identity) => (
        <div key={identity} className="flex flex-wrap items-center gap-1">
          {held
            .filter(({ through }) => through === identity)
            .map(({ privilege, expiresAt }) => (
              <Chip mono key={privilege}>
                <span className="truncate">{privilege}</span>
                {expiresAt !== null && (
                  <span className="font-sans font-normal text-muted">
                    until <Time at={expiresAt} dateOnly />
                  </span>
                )}
              </Chip>
            ))}
          <span className="ml-1 truncate text-xs text-muted">
            {identity === principal ? 'directly' : `through ${identity}`}
          </span>
        </div>
      ))}
    </div>
  );
}
