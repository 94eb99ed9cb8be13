'use client';

import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { saveFile } from '@/components/data/csv-link';
import { withParams } from '@/components/data/hrefs';
import { fetchReply } from '@/components/data/http';
import { useLens } from '@/components/data/lens';
import { useConsoleQuery } from '@/components/data/queries';
import { useDialog } from '@/components/data/url-state';
import { Segmented } from '@/components/objects/segmented';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { counted } from '@/components/ui/format';
import { Notice } from '@/components/ui/notice';
import { Prose } from '@/components/ui/prose';
import { QueryState } from '@/components/ui/query-state';
import { inWords, type ObjectRef } from '@/lib/evaluator/names';
import type { ExportInput } from '@/lib/export/export';
import type { ExportReport } from '@/lib/export/report';

type Format = ExportInput['format'];
type Exported = ObjectRef | { revision: string };

const FORMATS: Record<Format, { label: string; about: string }> = {
  sql: { label: 'Databricks SQL', about: 'Statements to run in Databricks.' },
  terraform: {
    label: 'Terraform',
    about: 'A databricks_grant for each principal and object. Applying one revokes what it does not list.',
  },
  csv: { label: 'CSV', about: 'A row for each privilege, with its end date if it has one.' },
};
const OPTIONS = Object.entries(FORMATS).map(([value, { label }]) => ({ value: value as Format, label }));

export function ExportButton({ of }: { of: Exported }): ReactNode {
  const dialog = useDialog('export');
  return (
    <>
      <Button icon={Download} onClick={() => dialog.open()}>
        Export grants
      </Button>
      {dialog.isOpen && <ExportDialog of={of} onClose={dialog.close} />}
    </>
  );
}

/** Says what the file will hold and leave out, before it is downloaded. */
export function ExportDialog({ of, onClose }: { of: Exported; onClose: () => void }): ReactNode {
  const { workspace, as } = useLens();
  const [format, setFormat] = useState<Format>('sql');
  const report = useConsoleQuery('exportReport', { format, ...of });
  const download = useMutation({
    async mutationFn(fileName: string) {
      const url = withParams('/api/console/export', { format, ...of, workspace, as });
      saveFile(fileName, await fetchReply(url, (response) => response.blob()));
    },
    onSuccess: onClose,
  });
  const isChangeSet = 'revision' in of;
  return (
    <Dialog
      title={isChangeSet ? `Export revision ${of.revision}` : `Export the grants on ${inWords(of)}`}
      description={
        isChangeSet
          ? 'What it changed in grants and owners.'
          : 'With those on anything in it, and without inherited ones.'
      }
      onClose={onClose}
      error={download.error}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button
            variant="primary"
            icon={Download}
            busy={report.isPending || download.isPending}
            onClick={() => (report.data ? download.mutate(report.data.fileName) : void report.refetch())}
          >
            Download
          </Button>
        </>
      }
    >
      <div className="flex flex-col gap-1.5">
        <Segmented label="Format" value={format} onChange={setFormat} options={OPTIONS} />
        <p className="text-xs text-muted">{FORMATS[format].about}</p>
      </div>
      <QueryState query={report}>
        {(data) => <Contents report={data} noun={isChangeSet ? 'change' : 'grant'} />}
      </QueryState>
    </Dialog>
  );
}

function Contents({ report, noun }: { report: ExportReport; noun: string }): ReactNode {
  const { timed, other, sample } = report.leftOut;
  return (
    <div className="flex flex-col gap-2">
      <p className="wrap-anywhere">
        <span className="font-medium">{report.fileName}</span> will hold {counted(report.written, noun)}.
      </p>
      {report.warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          {warning}
        </Notice>
      ))}
      {sample.length > 0 && (
        <ul aria-label="Left out" className="flex flex-col gap-1 text-xs wrap-anywhere text-muted">
          {sample.map((sentence, index) => (
            <li key={index}>
              <Prose>{sentence}</Prose>
            </li>
          ))}
          {timed + other > sample.length && <li>The comments in the file list the rest.</li>}
        </ul>
      )}
    </div>
  );
}
