'use client';

import { Unlink } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { usePagedQuery } from '@/components/data/queries';
import { Badge } from '@/components/ui/chip';
import { formatCount, sentenceCase } from '@/components/ui/format';
import { ObjectLink, ObjectName } from '@/components/ui/names';
import { Notice } from '@/components/ui/notice';
import { Prose } from '@/components/ui/prose';
import { QueryState } from '@/components/ui/query-state';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import type { ObjectRef } from '@/lib/evaluator/names';
import type { LineageEnd } from '@/lib/lineage/lineage';

export function LineageList({ object }: { object: ObjectRef }): ReactNode {
  const query = usePagedQuery('lineage', object);
  return (
    <QueryState query={query}>
      {({ items, total, partial }) => (
        <>
          {partial && <Notice tone="warn">The list stops at {formatCount(total)} edges, nearest first.</Notice>}
          <Table
            fixed
            label="Lineage"
            head={
              <>
                <Th className="w-30">Level</Th>
                <Th>From</Th>
                <Th className="w-24 xl:w-44">Relation</Th>
                <Th>To</Th>
              </>
            }
          >
            {items.map(({ direction, level, from, relation, to, broken }, index) => (
              <Fragment key={index}>
                <Tr>
                  <Td className="text-muted">
                    {sentenceCase(direction)} {level}
                  </Td>
                  <Td>
                    <End end={from} />
                  </Td>
                  <Td className="text-muted">{relation}</Td>
                  <Td>
                    <End end={to} />
                  </Td>
                </Tr>
                {broken && (
                  <tr>
                    <td />
                    <td colSpan={3} className="px-3 pb-2">
                      <Broken>{broken}</Broken>
                    </td>
                  </tr>
                )}
              </Fragment>
            ))}
          </Table>
        </>
      )}
    </QueryState>
  );
}

function End({ end }: { end: LineageEnd }): ReactNode {
  if (!end.dropped) return <ObjectLink object={end} tab="lineage" />;
  return (
    <span className="flex min-h-6 items-center gap-2">
      <ObjectName object={end} />
      <Badge tone="danger">Dropped</Badge>
    </span>
  );
}

export function Broken({ children }: { children: string }): ReactNode {
  return (
    <p className="flex gap-1.5 text-xs text-danger wrap-anywhere">
      <Unlink aria-hidden className="mt-0.5 size-3.5" />
      <span>
        <span className="font-medium">Broken.</span> <Prose>{children}</Prose>
      </span>
    </p>
  );
}
