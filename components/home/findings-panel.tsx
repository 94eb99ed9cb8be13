import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { withParams } from '@/components/data/hrefs';
import type { QueryResult } from '@/components/data/queries';
import { formatCount } from '@/components/ui/format';
import { QueryState } from '@/components/ui/query-state';
import { Time } from '@/components/ui/time';
import { FINDING_TITLES, FINDING_TYPES } from '@/lib/evaluator/findings/types';
import { LinkRow, Panel, PanelLink, Rows } from './panel';

export function FindingsPanel({ query }: { query: UseQueryResult<QueryResult<'findingCounts'>> }): ReactNode {
  const answer = query.error ? undefined : query.data;
  return (
    <Panel title="Findings" count={answer?.total} action={<PanelLink href="/findings">See all</PanelLink>}>
      {answer?.total ? (
        <Rows>
          {FINDING_TYPES.filter((type) => answer.counts[type] > 0).map((type) => (
            <LinkRow
              key={type}
              href={withParams('/findings', { type })}
              title={FINDING_TITLES[type]}
              end={<span className="text-muted tabular-nums">{formatCount(answer.counts[type])}</span>}
            />
          ))}
        </Rows>
      ) : (
        <div className="px-4 py-2.5 text-muted">
          <QueryState query={query}>
            {({ limited, caveats }) =>
              [`None is open${limited ? ' in your view' : ''}.`, ...caveats.map(({ message }) => message)].join(' ')
            }
          </QueryState>
        </div>
      )}
      {answer?.foundAt && (
        <p className="border-t px-4 py-2 text-xs text-muted">
          Counted <Time at={answer.foundAt} />, and there have been changes since.
        </p>
      )}
    </Panel>
  );
}
