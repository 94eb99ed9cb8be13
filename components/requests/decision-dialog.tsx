'use client';

import { type ReactNode, useState } from 'react';
import { approveRequest, denyRequest, previewRequest } from '@/app/actions/requests';
import { Impact } from '@/components/access/impact';
import { useAction, useDryRun } from '@/components/data/mutations';
import { useConsoleQuery } from '@/components/data/queries';
import { useDialog } from '@/components/data/url-state';
import { Dialog } from '@/components/ui/dialog';
import { Field, Textarea } from '@/components/ui/field';
import { QueryState } from '@/components/ui/query-state';
import { inWords } from '@/lib/evaluator/names';
import { listInWords } from '@/lib/evaluator/words';
import { GrantsToMake } from './routing';

const DECISIONS = {
  approve: { verb: 'Approve', done: 'Request approved', action: approveRequest, note: 'Note' },
  deny: { verb: 'Deny', done: 'Request denied', action: denyRequest, note: 'Reason' },
};
type Decision = keyof typeof DECISIONS;

/** Open when the URL says so, for the request that it names. */
export function DecisionDialog({ decision }: { decision: Decision }): ReactNode {
  const { isOpen, subject, close } = useDialog(decision);
  return isOpen && subject && <DecisionForm decision={decision} id={subject} onClose={close} />;
}

function DecisionForm({ decision, id, onClose }: { decision: Decision; id: string; onClose: () => void }): ReactNode {
  const { verb, done, action, note } = DECISIONS[decision];
  const approves = decision === 'approve';
  const [reason, setReason] = useState('');
  const query = useConsoleQuery('request', { id });
  const preview = useDryRun('approval', previewRequest, approves ? { id } : null);
  const decide = useAction(action, { success: done, onSuccess: onClose });
  const request = query.data;
  return (
    <Dialog
      title={`${verb} this request`}
      description={
        request && `${request.requester} asked for ${listInWords(request.privileges)} on ${inWords(request)}.`
      }
      onClose={onClose}
      error={decide.error ?? query.error}
      submit={{
        label: verb,
        danger: !approves,
        onSubmit: () => decide.mutate({ id, reason, digest: preview.data?.digest }),
        busy: decide.isPending,
        refusal: request?.refusals[decision],
      }}
    >
      {approves && request && <GrantsToMake grants={request.grants} />}
      {approves && <QueryState query={preview}>{(data) => <Impact preview={data} />}</QueryState>}
      <Field label={note} optional={approves} hint="The requester sees this.">
        <Textarea
          rows={2}
          required={!approves}
          maxLength={2000}
          value={reason}
          onChange={(event) => setReason(event.target.value)}
        />
      </Field>
    </Dialog>
  );
}
