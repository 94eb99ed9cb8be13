'use client';

import { Waypoints } from 'lucide-react';
import dynamic from 'next/dynamic';
import { parseAsStringLiteral, useQueryState } from 'nuqs';
import type { ReactNode } from 'react';
import { CsvLink } from '@/components/data/csv-link';
import { plainRef } from '@/components/data/hrefs';
import { useConsoleQuery } from '@/components/data/queries';
import { Segmented } from '@/components/objects/segmented';
import { EmptyState } from '@/components/ui/empty-state';
import { Notice } from '@/components/ui/notice';
import { Loading, QueryState } from '@/components/ui/query-state';
import { rulesOf } from '@/lib/evaluator/kinds';
import type { ObjectRef } from '@/lib/evaluator/names';
import { LineageList } from './lineage-list';

const LineageGraph = dynamic(() => import('./lineage-graph').then((module) => module.LineageGraph), {
  ssr: false,
  loading: () => <Loading />,
});

const VIEWS = [
  { value: 'graph', label: 'Graph' },
  { value: 'list', label: 'List' },
] as const;
const VIEW = parseAsStringLiteral(VIEWS.map(({ value }) => value)).withDefault('graph');
const OTHER_KINDS = ['SCHEMA', 'SHARE', 'RECIPIENT', 'CLEAN ROOM', 'EXTERNAL METADATA', 'EXTERNAL LOCATION'];

export function canHaveLineage({ kind }: ObjectRef): boolean {
  return rulesOf(kind).parent === 'SCHEMA' || OTHER_KINDS.includes(kind);
}

export function LineageTab({ object }: { object: ObjectRef }): ReactNode {
  const ref = plainRef(object);
  const [view, setView] = useQueryState('lineage', VIEW.withOptions({ history: 'push' }));
  const query = useConsoleQuery('lineageGraph', ref);
  return (
    <QueryState query={query}>
      {(graph) => (
        <div className="flex flex-col gap-3">
          {graph.edges.length > 0 && (
            <div className="flex items-center justify-between gap-3">
              <Segmented label="Show as" options={VIEWS} value={view} onChange={(picked) => void setView(picked)} />
              <CsvLink name="lineage" input={ref} />
            </div>
          )}
          {graph.limited && <Notice>Your view is limited: lineage shows only the objects that you can see.</Notice>}
          {graph.edges.length === 0 ? (
            <EmptyState icon={Waypoints} title="No lineage to show">
              Lineage comes from the sources of views and routines, from shares, and from external metadata.
            </EmptyState>
          ) : view === 'list' ? (
            <LineageList object={ref} />
          ) : (
            // Laid out and fitted anew for each answer.
            <LineageGraph key={JSON.stringify(graph)} graph={graph} />
          )}
        </div>
      )}
    </QueryState>
  );
}
