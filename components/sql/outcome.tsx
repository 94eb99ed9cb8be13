'use client';

import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { Impact, Warnings } from '@/components/access/impact';
import type { DetailSource } from '@/components/data/mutations';
import { saveCsv } from '@/components/data/save-csv';
import { HandOver } from '@/components/outbox/hand-over';
import { OpenParts } from '@/components/outbox/open-parts';
import { Button } from '@/components/ui/button';
import { counted, formatCount } from '@/components/ui/format';
import { ErrorNotice, Notice } from '@/components/ui/notice';
import { Section } from '@/components/ui/page';
import type { SqlReply } from '@/lib/sql/execute';
import { skippedInWords, type StatementResult } from '@/lib/sql/results';
import { ResultTable } from './result-table';

const MAX_SHOWN = 50;

interface OutcomeProps {
  reply: SqlReply;
  /** A dry run was asked for, and not a run. */
  isOnlyTrying: boolean;
  source: DetailSource;
  /** Why the dry run's changes cannot be applied. */
  applyRefusal: string | null;
  onApply: () => void;
}

function summaryOf({ results, changes, impact, waiting }: SqlReply, isOnlyTrying: boolean): string {
  const statements = counted(results.filter(({ skipped }) => !skipped).length, 'statement');
  if (impact && !isOnlyTrying && changes > 0)
    return 'Nothing is saved yet. Look at the impact, then apply the changes.';
  if (impact && isOnlyTrying)
    return `Dry run of ${statements}. ${changes > 0 ? 'Nothing was saved.' : 'It would change nothing.'}`;
  if (waiting)
    return `Ran ${statements}. Its grants and owners went to the outbox, and count once the metastore has them.`;
  return `Ran ${statements}. ${changes > 0 ? 'The changes are saved.' : 'Nothing changed.'}`;
}

export function Outcome({ reply, isOnlyTrying, source, applyRefusal, onApply }: OutcomeProps): ReactNode {
  const { results, changes, impact, waiting } = reply;
  const tables = results.filter(({ columns }) => columns.length > 0);
  return (
    <>
      <Notice role="status" tone={!impact && !waiting && changes > 0 ? 'ok' : 'neutral'}>
        {summaryOf(reply, isOnlyTrying)}
      </Notice>
      {waiting && (
        <OpenParts of={{ change: waiting.id }}>
          <HandOver of={{ change: waiting.id }} />
        </OpenParts>
      )}
      <Skipped results={results} />
      {impact && changes > 0 && (
        <Section
          title="If you run it"
          actions={
            <Button variant="primary" refusal={applyRefusal} onClick={onApply}>
              Apply these changes
            </Button>
          }
        >
          <Impact preview={impact} source={source} />
        </Section>
      )}
      {tables.length > MAX_SHOWN && (
        <Notice>{`Showing the last ${MAX_SHOWN} of ${formatCount(tables.length)} results.`}</Notice>
      )}
      {tables.slice(-MAX_SHOWN).map((result, index) => (
        <Rows key={index} result={result} />
      ))}
    </>
  );
}

function Skipped({ results }: { results: StatementResult[] }): ReactNode {
  const lines = results.flatMap(({ line, skipped }) => (skipped ? `Line ${line}: ${skippedInWords(skipped)}` : []));
  if (lines.length === 0) return null;
  return (
    <Notice>
      <ul aria-label="Skipped statements">
        {lines.slice(0, MAX_SHOWN).map((line, index) => (
          <li key={index}>{line}</li>
        ))}
        {lines.length > MAX_SHOWN && <li>{`And ${formatCount(lines.length - MAX_SHOWN)} more.`}</li>}
      </ul>
    </Notice>
  );
}

function Rows({ result }: { result: StatementResult }): ReactNode {
  const { line, rows, truncated, caveats = [] } = result;
  const download = useMutation({ mutationFn: () => saveCsv(truncated ? 'first-rows.csv' : 'result.csv', result) });
  return (
    <Section
      title={
        <>
          Line {line} <span className="ml-1.5 font-normal text-muted">{counted(rows.length, 'row')}</span>
        </>
      }
      actions={
        <Button icon={Download} busy={download.isPending} onClick={() => download.mutate()}>
          {truncated ? 'Export these rows' : 'Export CSV'}
        </Button>
      }
    >
      <ErrorNotice error={download.error} />
      {truncated && (
        <Notice tone="warn">There are more rows than this page shows. Narrow the statement with WHERE or LIKE.</Notice>
      )}
      <Warnings warnings={caveats} />
      <ResultTable label={`Result of line ${line}`} table={result} />
    </Section>
  );
}
