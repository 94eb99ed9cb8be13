'use client';

import { KeyRound } from 'lucide-react';
import { parseAsStringLiteral, useQueryState } from 'nuqs';
import type { ReactNode } from 'react';
import { CsvLink } from '@/components/data/csv-link';
import { usePagedQuery } from '@/components/data/queries';
import { useSession } from '@/components/data/session';
import { useFilter } from '@/components/data/url-state';
import { Segmented } from '@/components/objects/segmented';
import { ButtonLink } from '@/components/ui/button';
import { Chip } from '@/components/ui/chip';
import { EmptyState } from '@/components/ui/empty-state';
import { FilterInput } from '@/components/ui/field';
import { counted, sentenceCase } from '@/components/ui/format';
import { ObjectLink, ObjectName } from '@/components/ui/names';
import { QueryState } from '@/components/ui/query-state';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import { Time } from '@/components/ui/time';
import type { Holding } from '@/lib/access/holdings';
import { inWords } from '@/lib/evaluator/names';
import { PrincipalField, PrivilegeField } from './fields';
import { checkHref } from './hrefs';
import { Qualifiers } from './qualifiers';
import { useAccessQuestion } from './question';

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
      <div className="flex items-center gap-3">
        <FilterInput label="Filter objects" {...filter.input} />
        <span className="flex-1 truncate text-muted">{query.isSuccess && counted(query.data.total, 'object')}</span>
        <CsvLink name="reach" input={input} />
      </div>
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
          <Table
            fixed
            label="Objects reached"
            head={
              <>
                <Th>Object</Th>
                <Th className="w-1/4">Kind</Th>
                <Th className="w-20">
                  <span className="sr-only">Reason</span>
                </Th>
              </>
            }
          >
            {items.map((object) => (
              <Tr key={inWords(object)}>
                <Td className="py-0">
                  <ObjectLink object={object} />
                </Td>
                <Td className="text-muted">{sentenceCase(object.kind)}</Td>
                <Td className="py-0! text-right">
                  <ButtonLink
                    size="sm"
                    variant="ghost"
                    aria-label={`Why ${inWords(object)}`}
                    href={checkHref(object, privilege, principal)}
                  >
                    Why
                  </ButtonLink>
                </Td>
              </Tr>
            ))}
          </Table>
        )}
      </QueryState>
    </>
  );
}

const HOLDINGS = {
  grants: { label: 'Grants held', about: 'Granted directly or through a group', none: 'No grants' },
  owned: { label: 'Objects owned', about: 'Owned directly or through a group', none: 'Owns nothing' },
};

function Holdings(input: { principal?: string; of: keyof typeof HOLDINGS }): ReactNode {
  const query = usePagedQuery('holdings', input);
  const self = useSession().name;
  const { label, about, none } = HOLDINGS[input.of];
  return (
    <>
      <div className="flex items-center gap-3">
        <span className="flex-1 truncate text-muted">
          {about}
          {query.isSuccess && `: ${counted(query.data.total, 'object')}`}
        </span>
        <CsvLink name="holdings" input={input} />
      </div>
      <Qualifiers query={query} />
      <QueryState query={query} empty={<EmptyState title={query.data?.limited ? `${none} in your view` : none} />}>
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
    </>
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
