'use client';

import { Ban, Check, Clock, Hourglass, type LucideIcon, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { cancelRequest } from '@/app/actions/requests';
import { useAction } from '@/components/data/mutations';
import { useDialog } from '@/components/data/url-state';
import { Button } from '@/components/ui/button';
import { Badge, type Tone } from '@/components/ui/chip';
import { sentenceCase } from '@/components/ui/format';
import { ObjectLink } from '@/components/ui/names';
import { Time } from '@/components/ui/time';
import { listInWords } from '@/lib/evaluator/words';
import type { AccessRequest, RequestStatus } from '@/lib/requests/view';
import { Approvers, GrantsToMake } from './routing';

const STATUSES: Record<RequestStatus, { tone: Tone; Icon: LucideIcon }> = {
  pending: { tone: 'accent', Icon: Hourglass },
  approved: { tone: 'ok', Icon: Check },
  denied: { tone: 'danger', Icon: X },
  cancelled: { tone: 'neutral', Icon: Ban },
  expired: { tone: 'neutral', Icon: Clock },
};

export function RequestCard({ request, isOwn }: { request: AccessRequest; isOwn: boolean }): ReactNode {
  const { requester, privileges, status, reason, until, createdAt } = request;
  const { tone, Icon } = STATUSES[status];
  return (
    <article aria-label={`${requester}, ${request.name || 'metastore'}`} className="rounded-lg border wrap-anywhere">
      <div className="flex flex-col gap-2.5 p-4">
        <div>
          <div className="flex items-center justify-between gap-3 font-medium">
            <ObjectLink object={request} tab="access" />
            <Badge tone={tone}>
              <Icon aria-hidden className="size-3" />
              {sentenceCase(status)}
            </Badge>
          </div>
          <p className="text-muted">
            <span className="font-medium text-ink">{isOwn ? 'You' : requester}</span> asked for{' '}
            {listInWords(privileges)}
            {until === null ? (
              ', with no end'
            ) : (
              <>
                {' '}
                until <Time at={until} />
              </>
            )}
          </p>
        </div>
        <blockquote className="border-l-2 border-line-strong pl-3 whitespace-pre-line">{reason}</blockquote>
        {status === 'pending' ? <Pending request={request} /> : <Outcome request={request} />}
      </div>
      <div className="flex min-h-10 flex-wrap items-center gap-2 rounded-b-lg border-t bg-canvas px-4 py-2">
        <span className="flex-1 text-xs whitespace-nowrap text-muted">
          <Time at={createdAt} />
        </span>
        {status === 'pending' && (isOwn ? <CancelButton request={request} /> : <DecisionButtons request={request} />)}
      </div>
    </article>
  );
}

type Props = { request: AccessRequest };

function Pending({ request: { grants, approvers, refusals } }: Props): ReactNode {
  if (grants.length === 0) return null;
  return (
    <div className="flex flex-col gap-1.5">
      <p className="text-xs font-medium text-muted">What approval grants</p>
      <GrantsToMake grants={grants} />
      {refusals.approve && <Approvers approvers={approvers} />}
    </div>
  );
}

function Outcome({ request: { decider, decidedAt, note } }: Props): ReactNode {
  if (!decider && !note) return null;
  return (
    <p className="text-muted">
      {decider && decidedAt !== null && (
        <>
          Decided by {decider} on <Time at={decidedAt} />
          {note && ': '}
        </>
      )}
      <span className="text-ink">{note}</span>
    </p>
  );
}

function CancelButton({ request: { id, refusals } }: Props): ReactNode {
  const cancel = useAction(cancelRequest, { success: 'Request cancelled', toastError: true });
  return (
    <Button refusal={refusals.cancel} busy={cancel.isPending} onClick={() => cancel.mutate({ id })}>
      Cancel request
    </Button>
  );
}

function DecisionButtons({ request: { id, refusals } }: Props): ReactNode {
  const [approve, deny] = [useDialog('approve'), useDialog('deny')];
  return (
    <>
      <Button refusal={refusals.deny} onClick={() => deny.open(id)}>
        Deny
      </Button>
      <Button variant="primary" refusal={refusals.approve} onClick={() => approve.open(id)}>
        Approve
      </Button>
    </>
  );
}
