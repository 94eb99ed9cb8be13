'use client';

import type { ReactNode } from 'react';
import { CsvLink } from '@/components/data/csv-link';
import { plainRef } from '@/components/data/hrefs';
import { usePagedQuery } from '@/components/data/queries';
import { PrincipalName } from '@/components/ui/names';
import { Section } from '@/components/ui/page';
import { Prose } from '@/components/ui/prose';
import { QueryState } from '@/components/ui/query-state';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import type { ObjectRef } from '@/lib/evaluator/names';
import { Qualifiers } from './qualifiers';

const LISTS = {
  indirect: {
    title: 'Indirect access',
    about: 'They cannot read it, and reach its data through a view, a routine, a share, a connection or its files.',
  },
  'self-grant': {
    title: 'Could grant themselves access',
    about: 'Its managers and the account admins, unless they can read it already.',
  },
};
const PAGE_SIZE = 20;

/** Those whom the direct list leaves out. */
export function Exposure({
  object,
  by,
  filter,
}: {
  object: ObjectRef;
  by: keyof typeof LISTS;
  filter: string;
}): ReactNode {
  const { title, about } = LISTS[by];
  const input = { ...plainRef(object), by, filter };
  const query = usePagedQuery('exposure', { ...input, limit: PAGE_SIZE });
  const empty = (
    <p className="rounded-lg border border-dashed px-3 py-2 text-muted">
      {query.data?.limited ? 'Nobody, within your view.' : 'Nobody.'}
    </p>
  );
  return (
    <Section title={title} description={about} actions={<CsvLink name="exposure" input={input} />}>
      <Qualifiers query={query} />
      <QueryState query={query} filter={filter} empty={empty}>
        {({ items }) => (
          <Table
            fixed
            label={title}
            head={
              <>
                <Th className="w-[34%]">Who</Th>
                <Th>How</Th>
              </>
            }
          >
            {items.map((exposed) => (
              <Tr key={`${exposed.kind} ${exposed.name}`} className="align-top">
                <Td className="py-2!">
                  <PrincipalName principal={exposed} />
                </Td>
                <Td className="py-2! wrap-anywhere text-muted">
                  {exposed.routes.map(({ sentence }, index) => (
                    <p key={index}>
                      <Prose>{sentence}</Prose>
                    </p>
                  ))}
                </Td>
              </Tr>
            ))}
          </Table>
        )}
      </QueryState>
    </Section>
  );
}
