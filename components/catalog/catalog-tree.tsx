'use client';

import { useQueries, useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { isPast, useLens } from '@/components/data/lens';
import { consoleQuery, type QueryResult, usePagedQuery } from '@/components/data/queries';
import { useSettled } from '@/components/data/url-state';
import { FilterInput } from '@/components/ui/field';
import { QueryState } from '@/components/ui/query-state';
import type { ObjectSummary } from '@/lib/catalog/object';
import { branchesTo, keyOf, OPEN_AT_FIRST, type Row, treeRows } from './tree-rows';
import { TreeView } from './tree-view';
import { useCurrentObject } from './use-current-object';

export function CatalogTree(): ReactNode {
  const lens = useLens();
  const [text, setText] = useState('');
  const filter = useSettled(text.trim());
  const query = useCurrentObject();
  const current = query.error ? undefined : query.data;
  const branches = useBranches(current);
  const currentKey = current && keyOf(current);
  return (
    <nav aria-label="Catalog" className="flex h-full flex-col">
      {isPast(lens) ? (
        <p className="m-2 flex h-8 items-center px-1 text-xs text-muted">Filtering works only in the present.</p>
      ) : (
        <FilterInput label="Filter by name" value={text} onChange={setText} className="m-2" />
      )}
      {filter ? (
        <Matches filter={filter} currentKey={currentKey} />
      ) : (
        <TreeView {...branches} currentKey={currentKey} />
      )}
    </nav>
  );
}

function useBranches(current: ObjectSummary | undefined): Omit<Parameters<typeof TreeView>[0], 'currentKey'> {
  const client = useQueryClient();
  const lens = useLens();
  const [open, setOpen] = useState(OPEN_AT_FIRST);
  const [revealed, setRevealed] = useState<string>();
  if (current && keyOf(current) !== revealed) {
    setRevealed(keyOf(current));
    setOpen(new Map([...branchesTo(current).map((key) => [key, 1] as const), ...open]));
  }

  // The walk reads the cache and notes which pages it wanted; `useQueries` fetches those and renders again as they come.
  const wanted: ReturnType<typeof consoleQuery<'children'>>[] = [];
  const rows = treeRows(
    open,
    (input) => {
      const page = consoleQuery('children', input, lens);
      wanted.push(page);
      return client.getQueryState<QueryResult<'children'>>(page.queryKey) ?? {};
    },
    current,
  );
  const pages = useQueries({ queries: wanted.map((page) => ({ ...page, notifyOnChangeProps: 'all' as const })) });

  return {
    rows,
    onToggle({ key }) {
      const next = new Map(open);
      if (!next.delete(key)) next.set(key, 1);
      setOpen(next);
    },
    onMore: ({ parentKey = '' }) => setOpen(new Map(open).set(parentKey, (open.get(parentKey) ?? 0) + 1)),
    onRetry: () => pages.filter((page) => page.error).forEach((page) => void page.refetch()),
  };
}

/** A filter looks through the whole metastore and not only what is open, so its matches are a flat list. */
function Matches({ filter, currentKey }: { filter: string; currentKey?: string }): ReactNode {
  const query = usePagedQuery('search', { q: filter, namesOnly: true }, { keepPrevious: true });
  const { data, error, hasNextPage, fetchNextPage, refetch } = query;
  if (!data?.items.length || error) {
    return (
      <div className="px-2">
        <QueryState query={query} filter={filter}>
          {() => null}
        </QueryState>
      </div>
    );
  }
  const rows = data.items.map((node): Row => ({
    type: 'object',
    key: keyOf(node),
    level: 1,
    node,
    showsContainer: true,
  }));
  if (hasNextPage) rows.push({ type: 'more', key: `more ${rows.length}`, level: 1, label: 'Loading…' });
  return (
    <TreeView
      rows={rows}
      currentKey={currentKey}
      onMore={() => void fetchNextPage({ cancelRefetch: false })}
      onRetry={() => void refetch()}
    />
  );
}
