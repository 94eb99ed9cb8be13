'use client';

import { useMutation } from '@tanstack/react-query';
import { ChevronLeft, ChevronRight, Download } from 'lucide-react';
import { type ReactNode, useDeferredValue, useMemo, useState } from 'react';
import { saveCsv } from '@/components/data/save-csv';
import { Button } from '@/components/ui/button';
import { FilterInput } from '@/components/ui/field';
import { counted, formatCount, sentenceCase } from '@/components/ui/format';
import { ObjectName, PrincipalName } from '@/components/ui/names';
import { ErrorNotice } from '@/components/ui/notice';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import type { Loss } from '@/lib/files/report';
import { matching } from '@/lib/paging';

const PAGE_SIZE = 15;
const OF_OBJECTS: readonly Loss['what'][] = ['object', 'grant', 'ownership'];

function saveAsCsv(losses: readonly Loss[]): Promise<void> {
  const rows = losses.map(({ what, kind, name, note }) => [what, kind, name, note]);
  return saveCsv('losses.csv', { columns: ['loss', 'kind', 'name', 'detail'], rows });
}

/** Everything that the import takes away. */
export function Losses({ losses }: { losses: readonly Loss[] }): ReactNode {
  const [{ filter, start }, setView] = useState({ filter: '', start: 0 });
  const wanted = useDeferredValue(filter);
  const shown = useMemo(
    () => matching(losses, wanted, ({ what, name, note }) => `${what} ${name} ${note}`),
    [losses, wanted],
  );
  const end = Math.min(start + PAGE_SIZE, shown.length);
  const download = useMutation({ mutationFn: () => saveAsCsv(losses) });
  return (
    <div className="flex flex-col gap-2">
      <div className="flex flex-wrap items-center gap-2">
        <h3 className="flex-1 font-medium text-danger">{counted(losses.length, 'loss', 'losses')}</h3>
        {losses.length > PAGE_SIZE && (
          <FilterInput label="Filter losses" value={filter} onChange={(text) => setView({ filter: text, start: 0 })} />
        )}
        <Button icon={Download} busy={download.isPending} onClick={() => download.mutate()}>
          Export losses
        </Button>
      </div>
      <ErrorNotice error={download.error} />
      <Table
        fixed
        label="Losses"
        head={
          <>
            <Th className="w-32">Loss</Th>
            <Th>Of</Th>
            <Th>Detail</Th>
          </>
        }
      >
        {shown.slice(start, end).map(({ what, note, ...named }, index) => (
          <Tr key={start + index}>
            <Td>{sentenceCase(what)}</Td>
            <Td>{OF_OBJECTS.includes(what) ? <ObjectName object={named} /> : <PrincipalName principal={named} />}</Td>
            <Td className="text-muted wrap-anywhere">{note}</Td>
          </Tr>
        ))}
      </Table>
      {losses.length > PAGE_SIZE && (
        <div className="flex items-center justify-end gap-2 text-xs text-muted">
          <span role="status">
            {shown.length === 0
              ? 'None match'
              : `${formatCount(start + 1)} to ${formatCount(end)} of ${formatCount(shown.length)}`}
          </span>
          <Button
            size="sm"
            icon={ChevronLeft}
            label="Earlier losses"
            refusal={start === 0 ? 'This is the first page.' : null}
            onClick={() => setView({ filter, start: start - PAGE_SIZE })}
          />
          <Button
            size="sm"
            icon={ChevronRight}
            label="Later losses"
            refusal={end === shown.length ? 'This is the last page.' : null}
            onClick={() => setView({ filter, start: end })}
          />
        </div>
      )}
    </div>
  );
}
