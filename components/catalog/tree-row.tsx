'use client';

import { useQueryClient } from '@tanstack/react-query';
import clsx from 'clsx';
import { ChevronRight } from 'lucide-react';
import { type ComponentProps, type ReactNode, useRef } from 'react';
import { plainRef } from '@/components/data/hrefs';
import { useLens } from '@/components/data/lens';
import { consoleQuery } from '@/components/data/queries';
import { sentenceCase } from '@/components/ui/format';
import { KindIcon } from '@/components/ui/icons';
import { Link } from '@/components/ui/link';
import type { TreeNode } from '@/lib/catalog/tree';
import { BrowseOnlyLock } from './browse-only';
import { labelOf } from './tree-keys';
import { childrenOf, type Row } from './tree-rows';

export const ROW_HEIGHT = 28;
const INDENT = 14;
/** A pointer that only passes over a row fetches nothing. */
const HOVER_MS = 80;

interface TreeRowProps {
  id: string;
  row: Row;
  index: number;
  href?: string;
  isActive: boolean;
  isCurrent: boolean;
  onClick: () => void;
  onToggle: () => void;
}

export function TreeRow({ id, row, index, href, isActive, isCurrent, onClick, onToggle }: TreeRowProps): ReactNode {
  const hover = usePrefetch(row.type === 'object' ? row.node : undefined);
  const shared = {
    id,
    role: 'treeitem',
    'aria-level': row.level,
    'aria-expanded': row.isOpen,
    'aria-selected': isCurrent,
    'aria-posinset': row.position && row.position.index + 1,
    'aria-setsize': row.position?.of,
    onClick,
    style: { top: index * ROW_HEIGHT, height: ROW_HEIGHT, paddingLeft: Math.max(0, row.level - 2) * INDENT },
    className: clsx(
      'absolute inset-x-0 flex cursor-pointer items-center gap-1.5 rounded-md pr-2 -outline-offset-2 outline-accent select-none',
      isCurrent ? 'bg-accent-soft font-medium text-accent' : 'hover:bg-subtle',
      isActive && 'group-focus-visible/tree:outline-2',
    ),
  };
  const twisty =
    row.level === 1 && row.isOpen === undefined ? <span /> : <Twisty isOpen={row.isOpen} onToggle={onToggle} />;

  if (row.type !== 'object' || !href) {
    const isFailed = row.type === 'failed';
    return (
      <div {...shared} title={isFailed ? labelOf(row) : undefined}>
        {twisty}
        <span
          className={clsx(
            'truncate text-xs',
            row.type === 'section' ? 'font-semibold text-muted' : isFailed ? 'text-danger' : 'text-faint',
          )}
        >
          {isFailed ? 'Could not load. Try again' : labelOf(row)}
        </span>
      </div>
    );
  }
  const { kind, name, browseOnly } = row.node;
  const container = name.slice(0, Math.max(0, name.lastIndexOf('.')));
  return (
    <Link {...shared} {...hover} href={href} tabIndex={-1} title={`${sentenceCase(kind)} ${name}`.trim()}>
      {twisty}
      <KindIcon kind={kind} className={isCurrent ? '' : undefined} />
      <span className="truncate">{labelOf(row)}</span>
      {container || ['METASTORE', 'CATALOG'].includes(kind) ? (
        <span className="min-w-0 flex-1 truncate text-xs font-normal text-faint">
          {row.showsContainer && container}
        </span>
      ) : (
        // Many kinds share these sections, and an icon alone does not tell a recipient from a provider.
        <span aria-hidden className="min-w-0 flex-1 truncate text-right text-2xs font-normal text-faint">
          {sentenceCase(kind)}
        </span>
      )}
      {browseOnly && <BrowseOnlyLock />}
    </Link>
  );
}

/** For the pointer alone: the keyboard has the arrow keys. */
function Twisty({ isOpen, onToggle }: { isOpen: boolean | undefined; onToggle: () => void }): ReactNode {
  if (isOpen === undefined) return <span className="w-4.5 shrink-0" />;
  return (
    <span
      aria-hidden
      className="-mr-1.5 flex h-full w-6 shrink-0 items-center justify-center text-faint hover:text-ink"
      onClick={(event) => {
        event.preventDefault();
        event.stopPropagation();
        onToggle();
      }}
    >
      <ChevronRight className={clsx('size-3.5', isOpen && 'rotate-90')} />
    </span>
  );
}

function usePrefetch(node: TreeNode | undefined): Pick<ComponentProps<'a'>, 'onPointerEnter' | 'onPointerLeave'> {
  const client = useQueryClient();
  const lens = useLens();
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);

  function prefetch(): void {
    if (!node) return;
    void client.prefetchQuery(consoleQuery('object', plainRef(node), lens));
    if (node.hasChildren) void client.prefetchQuery(consoleQuery('children', childrenOf(node), lens));
  }

  return {
    onPointerEnter: () => void (timer.current = setTimeout(prefetch, HOVER_MS)),
    onPointerLeave: () => clearTimeout(timer.current),
  };
}
