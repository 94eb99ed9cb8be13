'use client';

import { defaultRangeExtractor, useVirtualizer } from '@tanstack/react-virtual';
import { useSearchParams } from 'next/navigation';
import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useId, useRef, useState } from 'react';
import { objectHref } from '@/components/data/hrefs';
import { useNavigate } from '@/components/data/workspace';
import { effectOfKey } from './tree-keys';
import { ROW_HEIGHT, TreeRow } from './tree-row';
import type { Row } from './tree-rows';

interface TreeViewProps {
  rows: Row[];
  /** The row of the object in the URL. */
  currentKey?: string;
  onToggle?: (row: Row) => void;
  /** A `more` row has come into view. */
  onMore: (row: Row) => void;
  onRetry: () => void;
}

/** Draws only the rows in view. The focus stays on the tree itself, so that scrolling cannot take it away. */
export function TreeView({ rows, currentKey, onToggle, onMore, onRetry }: TreeViewProps): ReactNode {
  const id = useId();
  const navigate = useNavigate();
  const tab = useSearchParams().get('tab');
  const tree = useRef<HTMLDivElement>(null);
  const [cursor, setCursor] = useState({ key: currentKey, index: 0, currentKey, isRevealed: true });
  if (currentKey && currentKey !== cursor.currentKey) {
    setCursor({ ...cursor, key: currentKey, currentKey, isRevealed: true });
  }
  const found = rows.findIndex((row) => row.key === cursor.key);
  // A "Loading" row gives way to the row that it stood for.
  const activeIndex = found >= 0 ? found : Math.min(cursor.index, rows.length - 1);
  const moveTo = (row: Row): void =>
    setCursor({ ...cursor, key: row.key, index: rows.indexOf(row), isRevealed: false });

  // eslint-disable-next-line react-hooks/incompatible-library -- nothing here is memoized
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => tree.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 12,
    paddingEnd: 8,
    useFlushSync: false,
    rangeExtractor: (range) => [...new Set([...defaultRangeExtractor(range), activeIndex])].sort((a, b) => a - b),
  });
  const drawn = virtualizer.getVirtualItems().flatMap(({ index }) => (rows[index] ? { index, row: rows[index] } : []));

  const { startIndex = 0, endIndex = 0 } = virtualizer.range ?? {};
  const isInView = activeIndex >= startIndex && activeIndex <= endIndex;
  // The arrow keys scroll a row at a time. An object that was opened from elsewhere is shown among its neighbours.
  const showActive = useEffectEvent(() =>
    virtualizer.scrollToIndex(activeIndex, { align: cursor.isRevealed && !isInView ? 'center' : 'auto' }),
  );
  const isFound = found >= 0;
  useEffect(() => showActive(), [cursor.key, isFound]);

  // Rows that were loaded above the active one would push it out of view, so those wait to be asked for.
  const due = drawn.find(({ row, index }) => row.type === 'more' && (index >= activeIndex || !isInView))?.row;
  const loadDue = useEffectEvent(() => due && onMore(due));
  useEffect(() => loadDue(), [due?.key]);

  // The tab is kept, so that one can walk down a schema and compare.
  const hrefOf = (row: Row): string | undefined => (row.type === 'object' ? objectHref(row.node, { tab }) : undefined);

  function activate(row: Row): void {
    const href = hrefOf(row);
    if (href) navigate(href);
    else if (row.type === 'section') onToggle?.(row);
    else if (row.type === 'failed') onRetry();
  }

  function onKeyDown(event: KeyboardEvent): void {
    const row = rows[activeIndex];
    const effect =
      event.metaKey || event.ctrlKey || event.altKey ? undefined : effectOfKey(event.key, rows, activeIndex);
    if (!row || !effect) return;
    event.preventDefault();
    if (effect === 'activate') activate(row);
    else if (effect === 'toggle') onToggle?.(row);
    else if (effect.moveTo) moveTo(effect.moveTo);
  }

  return (
    <div
      ref={tree}
      role="tree"
      aria-label="Objects"
      aria-activedescendant={drawn.length > 0 ? `${id}-${activeIndex}` : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
      className="group/tree min-h-0 flex-1 overflow-y-auto px-2 outline-none"
    >
      <div
        className="relative"
        style={{ height: virtualizer.getTotalSize() }}
        onMouseDown={(event) => {
          event.preventDefault();
          tree.current?.focus({ focusVisible: false });
        }}
      >
        {drawn.map(({ row, index }) => (
          <TreeRow
            key={row.key}
            id={`${id}-${index}`}
            row={row}
            index={index}
            href={hrefOf(row)}
            isActive={index === activeIndex}
            isCurrent={row.key === currentKey}
            onClick={() => {
              moveTo(row);
              if (row.type !== 'object') activate(row);
              else if (row.key === currentKey && row.isOpen !== undefined) onToggle?.(row);
            }}
            onToggle={() => {
              moveTo(row);
              onToggle?.(row);
            }}
          />
        ))}
      </div>
    </div>
  );
}
