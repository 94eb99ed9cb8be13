'use client';

import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { Impact } from '@/components/access/impact';
import { type DetailSource, PREVIEW_KEY } from '@/components/data/mutations';
import { hasCode } from '@/components/data/query-client';
import { Button, ButtonLink } from '@/components/ui/button';
import { counted } from '@/components/ui/format';
import { ErrorNotice, Notice } from '@/components/ui/notice';
import { Section } from '@/components/ui/page';
import type { Progress } from '@/lib/commands/import/meter';
import { isGrantlineError } from '@/lib/evaluator/errors';
import type { ImportReport } from '@/lib/files/report';
import { Changes, Warnings } from './changes';
import { DropZone } from './drop-zone';
import { FileList } from './file-list';
import { Losses } from './losses';
import { Mode } from './mode';
import { Parameters } from './parameters';
import { send, withFiles, type Upload } from './upload';
import { Working } from './working';

const NOTHING: Upload = { files: [], params: [], prune: undefined };

export function Importer(): ReactNode {
  const client = useQueryClient();
  const id = useId();
  // Files cannot be part of a query's key, so each edit is counted.
  const [{ edits, ...upload }, setUpload] = useState({ ...NOTHING, edits: 0 });
  const { files, params, prune } = upload;
  const [progress, setProgress] = useState<Progress | null>(null);
  const stopper = useRef<AbortController>(null);
  const watching = (signal: AbortSignal): { signal: AbortSignal; onProgress: typeof setProgress } => {
    setProgress(null);
    return { signal, onProgress: setProgress };
  };

  const preview = useQuery({
    queryKey: [PREVIEW_KEY, 'import', id, edits],
    queryFn: ({ signal }) => send(upload, watching(signal)),
    enabled: files.length > 0,
    // What the person has read must not be swapped for something else behind their back.
    staleTime: 'static',
    gcTime: 0,
  });
  const saving = useMutation({
    mutationFn(previewed: number) {
      stopper.current = new AbortController();
      return send(upload, { previewed, ...watching(stopper.current.signal) });
    },
    async onSuccess() {
      client.removeQueries({ type: 'inactive' });
      await client.invalidateQueries();
    },
    onError(failure) {
      if (hasCode(failure, 'CONFLICT') || isCancelled(failure))
        setUpload((last) => ({ ...last, edits: last.edits + 1 }));
    },
  });
  // Closing the page cancels the import.
  useEffect(() => {
    if (!saving.isPending) return;
    const askFirst = (event: Event): void => event.preventDefault();
    window.addEventListener('beforeunload', askFirst);
    return () => window.removeEventListener('beforeunload', askFirst);
  }, [saving.isPending]);
  const edit = (fields: Partial<Upload>): void => {
    saving.reset();
    setUpload((last) => ({ ...last, ...fields, edits: last.edits + 1 }));
  };
  const picking = useMutation({
    mutationFn: (picked: File[]) => withFiles(files, picked),
    onSuccess: (all) => edit({ files: all }),
  });

  if (saving.data) return <Imported report={saving.data} onMore={() => edit(NOTHING)} />;
  const report = preview.data;
  const error = preview.error ?? saving.error;
  const hasScript =
    files.some(({ name }) => /\.sql$/i.test(name)) || report?.files.some(({ unit }) => unit === 'statement');
  return (
    <>
      <div inert={saving.isPending} className="flex flex-col gap-4">
        <DropZone compact={files.length > 0} onPick={picking.mutate} />
        <ErrorNotice error={picking.error} />
        {files.length > 0 && (
          <FileList
            files={files}
            recognised={report?.files}
            onRemove={(removed) => edit({ files: files.filter((file) => file !== removed) })}
          />
        )}
        {hasScript && <Parameters params={params} onChange={(changed) => edit({ params: changed })} />}
        {files.length > 0 && <Mode prune={prune} onChange={(changed) => edit({ prune: changed })} />}
      </div>
      {preview.isFetching && <Working progress={progress} onCancel={() => edit(NOTHING)} />}
      {report && (
        <Preview
          report={report}
          busy={saving.isPending}
          source={async (detail) => (await send(upload, detail)).impact}
          onImport={saving.mutate}
        />
      )}
      {saving.isPending && <Working progress={progress} onCancel={() => stopper.current?.abort()} />}
      {error && <Failure error={error} onRetry={() => edit({})} />}
    </>
  );
}

interface PreviewProps {
  report: ImportReport;
  busy: boolean;
  source: DetailSource;
  onImport: (previewed: number) => void;
}

function Preview({ report, busy, source, onImport }: PreviewProps): ReactNode {
  const { changeCount, revision, impact, losses } = report;
  const nothingNew = changeCount === 0 ? 'The files hold nothing new.' : null;
  return (
    <Section
      title="Preview"
      description={nothingNew ?? `${counted(changeCount, 'change')}, saved together or not at all.`}
    >
      {losses.length > 0 && <Losses losses={losses} />}
      {!nothingNew && impact && (
        <div className="rounded-lg border bg-canvas p-3">
          <Impact preview={impact} source={source} />
        </div>
      )}
      {!nothingNew && <Changes report={report} />}
      <Warnings report={report} />
      <div className="mt-1 flex items-center justify-end gap-3">
        {losses.length > 0 && <span className="text-danger">With {counted(losses.length, 'loss', 'losses')}</span>}
        <Button
          variant={losses.length > 0 ? 'danger' : 'primary'}
          busy={busy}
          refusal={nothingNew}
          onClick={() => onImport(revision)}
        >
          Import
        </Button>
      </div>
    </Section>
  );
}

function isCancelled({ name }: Error): boolean {
  return name === 'AbortError';
}

function Failure({ error, onRetry }: { error: Error; onRetry: () => void }): ReactNode {
  if (isCancelled(error)) {
    return (
      <Notice role="alert">
        Cancelled. Nothing was saved, unless the import had just finished: then the new preview has no changes.
      </Notice>
    );
  }
  const { line, column } = (isGrantlineError(error) && error.position) || {};
  const isStale = hasCode(error, 'CONFLICT');
  const place = line && ` (line ${line}${column ? `, column ${column}` : ''})`;
  return (
    <Notice tone="danger" role="alert">
      {isStale
        ? 'The metastore has changed since the preview, so nothing was imported. Look at the new one.'
        : error.message}
      {place}{' '}
      {!place && !isStale && (
        <button type="button" className="font-medium underline underline-offset-2" onClick={onRetry}>
          Preview again
        </button>
      )}
    </Notice>
  );
}

function focus(element: HTMLElement | null): void {
  element?.focus();
}

function Imported({ report, onMore }: { report: ImportReport; onMore: () => void }): ReactNode {
  return (
    <>
      {/* The Import button is gone, and may have been far down the page. */}
      <Notice tone="ok" role="status" tabIndex={-1} ref={focus} className="outline-none">
        Imported {counted(report.files.length, 'file')}, with {counted(report.changeCount, 'change')}.
      </Notice>
      <Warnings report={report} />
      <div className="flex justify-end gap-2">
        <Button onClick={onMore}>Import more</Button>
        <ButtonLink variant="primary" href="/catalog">
          Open the catalog
        </ButtonLink>
      </div>
    </>
  );
}
