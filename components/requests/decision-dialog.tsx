'use client';

import { type ReactNode, useState } from 'react';
import { approveRequest, denyRequest } from '@/app/actions/requests';
import { useAction } from '@/components/data/mutations';
import { useConsoleQuery } from '@/components/data/queries';
import { useDialog } from '@/components/data/url-state';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Notice } from '@/components/ui/notice';
import { Prose } from '@/components/ui/prose';
import { QueryState } from '@/components/ui/query-state';
import { toast } from '@/components/ui/toast';
import { capitalised } from '@/lib/evaluator/words';
import { ApprovalImpact, useApprovalPreview } from './approval-impact';
import { DurationField } from './duration-field';
import { durationsToApprove } from './durations';
import { NoteField, type Verb } from './note-field';
import { Byline, Reason, Standing, titleOf } from './summary';

/** Open when the URL says so, for the request that it names. */
export function DecisionDialogs(): ReactNode {
  const [approve, deny] = [useDialog('approve'), useDialog('deny')];
  const { isOpen, subject: id, close } = approve.isOpen ? approve : deny;
  const decision = approve.isOpen ? 'approve' : 'deny';
  return isOpen && id && <DecisionDialog key={decision + id} decision={decision} id={id} onClose={close} />;
}

function DecisionDialog({ decision, id, onClose }: { decision: Verb; id: string; onClose: () => void }): ReactNode {
  const approves = decision === 'approve';
  const [reason, setReason] = useState('');
  const [duration, setDuration] = useState('asked');
  const [openedAt] = useState(Date.now);
  const query = useConsoleQuery('request', { id });
  const request = query.data;
  const durations = durationsToApprove(openedAt, request?.untilIfApproved ?? null, request?.until ?? null);
  const approval = { id, until: durations.find(({ key }) => key === duration)?.until };

  const decide = useAction(approves ? approveRequest : denyRequest, {
    onSuccess({ status }) {
      if (status !== 'waiting')
        toast.success(status === 'pending' ? 'Approved. It now waits for others.' : `Request ${status}`);
      onClose();
    },
  });
  // Its own decision refreshes the request just before the dialog closes, which is no reason to refuse.
  const refusal = decide.isPending || decide.isSuccess ? null : request?.refusals[decision];
  const preview = useApprovalPreview(approves && request && !refusal ? approval : null);
  const submit = {
    label: capitalised(decision),
    danger: !approves,
    onSubmit: () => decide.mutate({ ...approval, reason, digest: preview.data?.digest }),
    busy: decide.isPending,
    waiting: query.isPending || (approves && (preview.isPending || preview.isFetching)),
    refusal: (query.error ?? preview.error)?.message ?? null,
  };

  return (
    <Dialog
      title={`${capitalised(decision)} this request`}
      onClose={onClose}
      error={refusal ? null : decide.error}
      submit={refusal ? undefined : submit}
      footer={refusal && <Button onClick={onClose}>Done</Button>}
    >
      {refusal && (
        <Notice tone="warn" role="alert">
          {decide.isError && 'Someone else acted first, so your decision was not saved. '}
          {refusal}
        </Notice>
      )}
      <QueryState query={query}>
        {(shown) => (
          <>
            <div className="wrap-anywhere">
              <p title={titleOf(shown)} className="line-clamp-3 font-medium">
                <Prose>{titleOf(shown)}</Prose>
              </p>
              <Byline request={shown} />
            </div>
            <Reason short>{shown.reason}</Reason>
            {approves && !refusal && !shown.group && !shown.privileges.includes('MANAGE') && (
              <DurationField
                durations={durations}
                value={duration}
                until={approval.until ?? shown.untilIfApproved}
                onChange={setDuration}
              />
            )}
            {(approves || refusal) && <Standing request={shown} />}
            {approves && !refusal && <ApprovalImpact approval={approval} />}
          </>
        )}
      </QueryState>
      {!refusal && (
        <NoteField decision={decision} requests={request ? [request] : []} value={reason} onChange={setReason} />
      )}
    </Dialog>
  );
}
