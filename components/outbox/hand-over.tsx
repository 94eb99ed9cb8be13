'use client';

import { type ReactNode, use } from 'react';
import { OutboxContext } from '@/components/data/outbox-context';
import { type QueryInput, useConsoleQuery } from '@/components/data/queries';
import { QueryState } from '@/components/ui/query-state';
import { SqlSnippet } from '@/components/ui/sql-snippet';

export function HandOverSql({ sql }: { sql: string }): ReactNode {
  if (sql === '') return <p className="text-muted">There is nothing to run there. The next sync completes it.</p>;
  return (
    <div className="flex flex-col gap-2">
      <p className="text-muted">
        Run this in the connected metastore, or hand it to someone who may. It is done when a sync sees it.
      </p>
      <SqlSnippet sql={sql} label="SQL to hand over" />
    </div>
  );
}

/** The SQL for what is open, unless Grantline sends it itself. */
export function HandOver({ of }: { of: QueryInput<'handOver'> }): ReactNode {
  const enabled = !use(OutboxContext).writing;
  const query = useConsoleQuery('handOver', of, { enabled });
  return enabled && <QueryState query={query}>{({ parts, sql }) => parts > 0 && <HandOverSql sql={sql} />}</QueryState>;
}
