'use client';

import { Eye, Play, SquareTerminal } from 'lucide-react';
import dynamic from 'next/dynamic';
import { type ReactNode, useEffect, useState } from 'react';
import { runSql } from '@/app/actions/sql';
import { altersAccess } from '@/components/access/impact';
import { useAction, useDetailSource } from '@/components/data/mutations';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Notice } from '@/components/ui/notice';
import { Page, PageHeader } from '@/components/ui/page';
import type { Preview } from '@/lib/access/preview';
import { isGrantlineError } from '@/lib/evaluator/errors';
import type { SqlReply } from '@/lib/sql/execute';
import { Outcome } from './outcome';

const Editor = dynamic(() => import('./editor').then((module) => module.Editor), {
  ssr: false,
  loading: () => <div className="h-64 rounded-lg border border-line-strong" />,
});

const EXAMPLES = {
  'List catalogs': 'SHOW CATALOGS',
  'Show grants': 'SHOW GRANTS ON METASTORE',
  'Tables and owners':
    'SELECT table_catalog, table_schema, table_name, table_owner\nFROM information_schema.tables\nLIMIT 100',
};

function needsReview(impact: Preview): boolean {
  return altersAccess(impact) || impact.warnings.length > 0;
}

/**
 * The script outlives a visit to another page, and not a reload or a sign-out. It is kept neither in the URL nor in the
 * browser's storage, since it may hold a connection's password.
 */
let lastScript = '';

export function SqlScreen(): ReactNode {
  const [sql, setSql] = useState(lastScript);
  useEffect(() => {
    lastScript = sql;
  }, [sql]);
  const [conflict, setConflict] = useState<string | null>(null);
  const [isOnlyTrying, setOnlyTrying] = useState(false);
  const { mutate, data: reply, error, variables: sent, isPending, isIdle } = useAction(runSql);
  const refusal = sql.trim() === '' ? 'Write a statement first.' : null;
  const isCurrent = sent?.sql === sql;
  const source = useDetailSource(runSql, { sql: sent?.sql ?? '', dryRun: true });

  const apply = (script: string, expectImpact?: string): void => {
    const previewAgain = (failure: Error): void => {
      if (!isGrantlineError(failure) || failure.code !== 'CONFLICT') return;
      setConflict(failure.message);
      mutate({ sql: script, dryRun: true });
    };
    setConflict(null);
    mutate({ sql: script, expectImpact }, { onError: previewAgain });
  };
  // Every run begins as a dry one, and goes on by itself only if there is no impact to look at.
  const run = (script: string, dryRun: boolean): void => {
    if (script.trim() === '' || isPending) return;
    const goOn = ({ changes, impact }: SqlReply): void => {
      if (!dryRun && changes > 0 && impact && !needsReview(impact)) apply(script, impact.digest);
    };
    setConflict(null);
    setOnlyTrying(dryRun);
    mutate({ sql: script, dryRun: true }, { onSuccess: goOn });
  };
  const tryExample = (example: string): void => {
    setSql(example);
    run(example, false);
  };

  return (
    <Page>
      <PageHeader
        title="SQL"
        description="Grant, create and ask in Unity Catalog's SQL. A script is saved whole or not at all."
        actions={
          <>
            <Button icon={Eye} refusal={refusal} busy={isPending && isOnlyTrying} onClick={() => run(sql, true)}>
              Dry run
            </Button>
            <Button
              variant="primary"
              icon={Play}
              refusal={refusal}
              busy={isPending && !isOnlyTrying}
              aria-keyshortcuts="Control+Enter Meta+Enter"
              onClick={() => run(sql, false)}
            >
              Run
            </Button>
          </>
        }
      />
      <div className="flex flex-col gap-1.5">
        <Editor value={sql} onChange={setSql} onRun={run} error={isCurrent && isGrantlineError(error) ? error : null} />
        <p className="text-xs text-faint">
          Ctrl or ⌘ + Enter runs the script, and with Shift makes a dry run. Ctrl + Space completes a name.
        </p>
      </div>
      {conflict && (
        <Notice tone="warn" role="alert">
          {conflict}
        </Notice>
      )}
      {error && <Failure error={error} />}
      {reply && (
        <Outcome
          reply={reply}
          isOnlyTrying={isOnlyTrying}
          source={source}
          applyRefusal={isCurrent ? null : 'The script has changed since this dry run.'}
          onApply={() => apply(sql, reply.impact?.digest)}
        />
      )}
      {isIdle && (
        <EmptyState
          icon={SquareTerminal}
          title="Results appear here"
          action={
            sql === '' &&
            Object.entries(EXAMPLES).map(([name, example]) => (
              <Button key={name} size="sm" onClick={() => tryExample(example)}>
                {name}
              </Button>
            ))
          }
        >
          Before a script changes anyone’s access, you see who would gain and who would lose.
        </EmptyState>
      )}
    </Page>
  );
}

function Failure({ error }: { error: Error }): ReactNode {
  const position = isGrantlineError(error) ? error.position : undefined;
  return (
    <Notice tone="danger" role="alert">
      {position && (
        <p className="font-medium">{`Line ${position.line}, column ${position.column}. Nothing was saved.`}</p>
      )}
      {error.message}
    </Notice>
  );
}
