'use client';

import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useMemo, useRef } from 'react';
import { Td, Th, Tr } from '@/components/ui/table';
import type { Table } from '@/lib/sql/results';

const ROW_HEIGHT = 36;
const MAX_COLUMN_CHARACTERS = 60;

/** In characters. Fixed ahead, since the rows that are drawn change as the table scrolls. */
function widthsOf({ columns, rows }: Table): number[] {
  return columns.map((name, index) =>
    rows.reduce(
      (widest, row) => Math.max(widest, Math.min(String(row[index]).length, MAX_COLUMN_CHARACTERS)),
      name.length,
    ),
  );
}

/** Draws only the rows in view. */
export function ResultTable({ label, table }: { label: string; table: Table }): ReactNode {
  const { columns, rows } = table;
  const scroller = useRef<HTMLDivElement>(null);
  const widths = useMemo(() => widthsOf(table), [table]);
  // eslint-disable-next-line react-hooks/incompatible-library -- what it returns is not memoized
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 12,
  });
  const inView = virtualizer.getVirtualItems();
  const above = inView[0]?.start ?? 0;
  const below = virtualizer.getTotalSize() - (inView.at(-1)?.end ?? 0);

  return (
    <div
      ref={scroller}
      role="group"
      aria-label={label}
      tabIndex={0}
      className="max-h-[28rem] overflow-auto rounded-lg border [overflow-anchor:none]"
    >
      <table
        aria-label={label}
        aria-rowcount={rows.length + 1}
        className="w-full table-fixed text-left font-mono text-xs"
      >
        <thead className="sticky top-0 bg-canvas shadow-[0_1px_var(--line)]">
          <tr aria-rowindex={1}>
            {columns.map((name, index) => (
              <Th key={index} style={{ width: `calc(${widths[index]}ch + 1.75rem)` }}>
                {name}
              </Th>
            ))}
          </tr>
        </thead>
        <tbody>
          {above > 0 && <tr aria-hidden style={{ height: above }} />}
          {inView.map(({ index }) => (
            <Tr key={index} aria-rowindex={index + 2}>
              {rows[index]?.map((cell, column) => (
                <Td
                  key={column}
                  className="truncate"
                  title={String(cell).length > MAX_COLUMN_CHARACTERS ? String(cell) : undefined}
                >
                  {cell ?? <span className="text-faint italic">null</span>}
                </Td>
              ))}
            </Tr>
          ))}
          {below > 0 && <tr aria-hidden style={{ height: below }} />}
        </tbody>
      </table>
      {rows.length === 0 && <p className="px-3 py-2.5 text-muted">No rows that you can see.</p>}
    </div>
  );
}
