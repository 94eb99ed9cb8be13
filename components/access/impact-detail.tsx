'use client';

import { useInfiniteQuery, useMutation, useQueryClient } from '@tanstack/react-query';
import { Download, Minus, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { saveFile } from '@/components/data/csv-link';
import { type DetailSource, PREVIEW_KEY } from '@/components/data/mutations';
import { joinPages } from '@/components/data/queries';
import { Button } from '@/components/ui/button';
import { counted } from '@/components/ui/format';
import { ObjectName } from '@/components/ui/names';
import { ErrorNotice } from '@/components/ui/notice';
import { QueryState } from '@/components/ui/query-state';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import type { DetailRequest, Preview } from '@/lib/access/preview';
import type { ImpactRow } from '@/lib/access/tally';
import { BOM } from '@/lib/download';

/** Whether a change is still to come, or has happened. */
export type Tense = 'present' | 'past';

const CHANGES = {
  gains: { Icon: Plus, present: 'Gains', past: 'Gained', color: 'text-ok' },
  loses: { Icon: Minus, present: 'Loses', past: 'Lost', color: 'text-danger' },
};

/** A row for each person, privilege and object, fetched when it is opened. */
export function ImpactDetail({ preview, source }: { preview: Preview; source: DetailSource }): ReactNode {
  const client = useQueryClient();
  const [isOpen, setOpen] = useState(false);

  // Each page is another dry run, and must be of the impact that is on screen.
  async function load(request: DetailRequest): Promise<Preview> {
    const again = await source(request);
    if (again?.digest === preview.digest) return again;
    void client.invalidateQueries({ queryKey: [PREVIEW_KEY], predicate: ({ queryKey }) => queryKey[1] !== 'detail' });
    throw new Error('The impact has changed since this preview. Make a new one.');
  }

  const rows = useInfiniteQuery({
    queryKey: [PREVIEW_KEY, 'detail', preview.digest],
    queryFn: async ({ pageParam }) => (await load({ cursor: pageParam })).detail,
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
    select: joinPages,
    enabled: isOpen,
    staleTime: 'static',
    gcTime: 0,
  });
  const download = useMutation({
    // The BOM makes Excel read it as UTF-8.
    mutationFn: async () => saveFile('impact.csv', new Blob([BOM, (await load({ csv: true })).csv ?? ''])),
  });
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)} aria-live="off">
      <summary className="py-0.5 text-muted">
        Every person, privilege and object ({preview.partial && 'at least '}
        {counted(preview.detail.total, 'row')})
      </summary>
      {isOpen && (
        <div className="mt-2 flex flex-col gap-2 text-xs">
          <Button
            size="sm"
            icon={Download}
            className="self-start"
            busy={download.isPending}
            onClick={() => download.mutate()}
          >
            Export CSV
          </Button>
          <ErrorNotice error={download.error} />
          <QueryState query={rows}>{({ items }) => <ImpactRows rows={items} tense="present" />}</QueryState>
        </div>
      )}
    </details>
  );
}

export function ImpactRows({ rows, tense }: { rows: readonly ImpactRow[]; tense: Tense }): ReactNode {
  return (
    <Table
      fixed
      label="Changes in access"
      head={
        <>
          <Th>Principal</Th>
          <Th className="w-[28%]">Change</Th>
          <Th>Object</Th>
        </>
      }
    >
      {rows.map((row, index) => {
        const { Icon, color, [tense]: verb } = CHANGES[row.change];
        return (
          <Tr key={index} className="bg-surface">
            <Td className="truncate" title={row.principal}>
              {row.principal}
            </Td>
            <Td>
              <span className="flex flex-wrap items-center gap-x-1.5">
                <span className={`flex items-center gap-1 text-xs font-medium ${color}`}>
                  <Icon aria-hidden className="size-3" />
                  {verb}
                </span>{' '}
                <span className="font-mono text-2xs font-medium">{row.privilege}</span>
              </span>
            </Td>
            <Td>
              <ObjectName object={row} />
            </Td>
          </Tr>
        );
      })}
    </Table>
  );
}
