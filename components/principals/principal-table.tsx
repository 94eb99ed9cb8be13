import type { ReactNode } from 'react';
import { counted, sentenceCase } from '@/components/ui/format';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import type { PrincipalSummary } from '@/lib/principals/summary';
import { PrincipalLink } from './principal-link';
import { Standing } from './standing';

interface PrincipalTableProps<Item> {
  label: string;
  items: readonly Item[];
  /** Further columns. */
  head?: ReactNode;
  cells?: (item: Item) => ReactNode;
}

export function PrincipalTable<Item extends PrincipalSummary>(props: PrincipalTableProps<Item>): ReactNode {
  const { label, items, head, cells } = props;
  return (
    <Table
      fixed
      label={label}
      head={
        <>
          <Th>Name</Th>
          <Th className="w-44 xl:w-1/4">Kind</Th>
          {head}
        </>
      }
    >
      {items.map((item) => (
        <Tr key={item.name}>
          <Td className={item.active ? 'py-1' : 'py-1 text-muted'}>
            <div className="flex flex-wrap items-center gap-x-2">
              <PrincipalLink principal={item} />
              <Standing principal={item} />
            </div>
          </Td>
          <Td className="truncate text-muted">
            {sentenceCase(item.kind)}
            {item.memberCount !== null && !item.membersUnknown && ` · ${counted(item.memberCount, 'member')}`}
          </Td>
          {cells?.(item)}
        </Tr>
      ))}
    </Table>
  );
}
