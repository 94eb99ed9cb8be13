'use client';

import { type ReactNode, useState } from 'react';
import { decideSeveral } from '@/app/actions/requests';
import { useAction } from '@/components/data/mutations';
import { outboxHref } from '@/components/outbox/hrefs';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { counted, sentenceCase } from '@/components/ui/format';
import { Link } from '@/components/ui/link';
import { Prose } from '@/components/ui/prose';
import { Verdict } from '@/components/ui/verdict';
import { capitalised } from '@/lib/evaluator/words';
import type { BulkResult } from '@/lib/requests/decide-many';
import type { AccessRequest } from '@/lib/requests/view';
import { ApprovalImpact, useApprovalPreview } from './approval-impact';
import { NoteField, type Verb } from './note-field';
import { Byline, titleOf } from './summary';

/** The requests as they were when selected, since deciding them takes them out of the inbox. */
export interface Batch {
  decision: Verb;
  requests: AccessRequest[];
}

export function BulkDialog({ decision, requests, onClose }: Batch & { onClose: () => void }): ReactNode {
  const [reason, setReason] = useState('');
  const decide = useAction(decideSeveral);
  const results = decide.data;
  const ids = requests.map(({ id }) => id);
  const isPreviewed = decision === 'approve' && !results;
  const preview = useApprovalPreview(isPreviewed ? { ids } : null);
  const submit = {
    label: capitalised(decision),
    danger: decision === 'deny',
    busy: decide.isPending,
    waiting: isPreviewed && (preview.isPending || preview.isFetching),
    refusal: preview.error?.message ?? null,
    onSubmit: () => decide.mutate({ ids, decision, reason, digest: preview.data?.digest }),
  };
  const saved = results?.filter((result) => 'status' in result).length;
  return (
    <Dialog
      title={`${capitalised(decision)} ${counted(requests.length, 'request')}`}
      description={
        <span role="status">
          {results
            ? `${saved} of ${results.length} saved.`
            : 'Each is decided on its own, so one that fails does not hold up the rest.'}
        </span>
      }
      onClose={onClose}
      error={decide.error}
      submit={results ? undefined : submit}
      footer={
        results && (
          <Button autoFocus variant="primary" onClick={onClose}>
            Done
          </Button>
        )
      }
    >
      <ul aria-label="Selected requests" tabIndex={0} className="divide-y rounded-md border wrap-anywhere">
        {requests.map((request) => (
          <li key={request.id} className="flex flex-col gap-0.5 px-3 py-2">
            <p className="font-medium">
              <Prose>{titleOf(request)}</Prose>
            </p>
            <Byline request={request} />
            <Result result={results?.find(({ id }) => id === request.id)} />
          </li>
        ))}
      </ul>
      {isPreviewed && <ApprovalImpact approval={{ ids }} />}
      {!results && <NoteField decision={decision} requests={requests} value={reason} onChange={setReason} />}
    </Dialog>
  );
}

function Result({ result }: { result: BulkResult | undefined }): ReactNode {
  if (!result) return null;
  if ('error' in result) return <Verdict value="blocked">Not saved. {result.error.message}</Verdict>;
  if (result.waiting) {
    return (
      <p className="text-warn">
        Approved, and not in force until the metastore has it.{' '}
        <Link href={outboxHref(result.waiting.id)} className="link">
          Open in the outbox
        </Link>
      </p>
    );
  }
  return (
    <Verdict value={result.status === 'denied' ? 'no' : 'yes'}>
      {result.status === 'pending' ? 'Your parts are approved, and it waits for others' : sentenceCase(result.status)}
    </Verdict>
  );
}
