import clsx from 'clsx';
import { Ban, Check, Clock, Hourglass, type LucideIcon, Send, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSession } from '@/components/data/session';
import { Badge, type Tone } from '@/components/ui/chip';
import { sentenceCase } from '@/components/ui/format';
import { Prose } from '@/components/ui/prose';
import { Time } from '@/components/ui/time';
import { inWords } from '@/lib/evaluator/names';
import { listInWords } from '@/lib/evaluator/words';
import type { AccessRequest, RequestStatus } from '@/lib/requests/view';
import { Parts } from './parts';

export type RequestProps = { request: AccessRequest };

const STATUSES: Record<RequestStatus, { tone: Tone; Icon: LucideIcon }> = {
  pending: { tone: 'accent', Icon: Hourglass },
  waiting: { tone: 'warn', Icon: Send },
  approved: { tone: 'ok', Icon: Check },
  denied: { tone: 'danger', Icon: X },
  cancelled: { tone: 'neutral', Icon: Ban },
  expired: { tone: 'neutral', Icon: Clock },
};

/** "SELECT on table shop.sales.orders", "Join analysts". */
export function titleOf(request: AccessRequest): string {
  return request.group ? `Join ${request.group}` : `${listInWords(request.privileges)} on ${inWords(request)}`;
}

export function StatusBadge({ status }: { status: RequestStatus }): ReactNode {
  const { tone, Icon } = STATUSES[status];
  return (
    <Badge tone={tone}>
      <Icon aria-hidden className="size-3" />
      {sentenceCase(status)}
    </Badge>
  );
}

/** Who asked, for whom, and until when. */
export function Byline({ request: { requester, beneficiary, until, status, revision } }: RequestProps): ReactNode {
  const { name } = useSession();
  const isShort = requester === name && beneficiary === name;
  return (
    <span className="text-muted">
      <span className="text-ink">
        <Prose>{requester === name ? 'You' : requester}</Prose>
      </span>
      {beneficiary !== requester && (
        <>
          , for{' '}
          <span className="text-ink">
            <Prose>{beneficiary}</Prose>
          </span>
        </>
      )}
      <span className={clsx(!isShort && 'max-sm:hidden')}> · </span>
      <span className={clsx('whitespace-nowrap', !isShort && 'max-sm:block')}>
        {until === null ? 'with no end' : status === 'expired' && revision !== null ? 'ended ' : 'until '}
        {until !== null && <Time at={until} />}
      </span>
    </span>
  );
}

/** `short` cuts it off, where the request's own page has the rest. */
export function Reason({ short, children }: { short?: boolean; children: string }): ReactNode {
  return (
    <blockquote
      className={clsx('border-l-2 border-line-strong pl-3 wrap-anywhere whitespace-pre-line', short && 'line-clamp-4')}
    >
      {children}
    </blockquote>
  );
}

/** The parts of an open request, or how a closed one ended. */
export function Standing({ request }: RequestProps): ReactNode {
  if (request.status !== 'pending') return <Outcome request={request} />;
  if (request.grants.length === 0 && !request.joining) {
    return request.refusals.approve ? null : (
      <p className="text-muted">All of it is held by now, so approving closes the request and grants nothing.</p>
    );
  }
  return (
    <div className="flex flex-col gap-1.5">
      <p className="text-xs font-medium text-muted">What approval would give</p>
      <Parts routing={request} />
    </div>
  );
}

function howItEnded({ status, decider, approvedBy, revision }: AccessRequest): string {
  if (revision !== null || status === 'waiting' || status === 'approved')
    return `Approved by ${listInWords([...new Set([...approvedBy, ...(decider ? [decider] : [])])])}`;
  return status === 'denied' ? `Denied by ${decider}` : status === 'expired' ? 'Lapsed' : 'Cancelled';
}

/** In one line: whom it waits for, or how it ended. */
export function whereItStands(request: AccessRequest): string {
  const { status, approvers, undecidable, note } = request;
  if (status === 'waiting') return 'Approved, and waiting for the connected metastore';
  if (status !== 'pending') return howItEnded(request) + (note ? `: ${note}` : '');
  if (undecidable) return 'Too few people may approve it';
  if (approvers.length === 0) return 'Waiting for a decision';
  return `Sent to ${listInWords(approvers.length > 3 ? [...approvers.slice(0, 2), 'others'] : approvers)}`;
}

function Outcome({ request }: RequestProps): ReactNode {
  const { status, decidedAt, note } = request;
  return (
    <p className="text-muted">
      <Prose>{howItEnded(request)}</Prose>
      {decidedAt !== null && (
        <>
          {' on '}
          <Time at={decidedAt} />
        </>
      )}
      {note && (
        <>
          : <span className="whitespace-pre-line text-ink">{note}</span>
        </>
      )}
      {status === 'waiting' && (
        <span className="block text-ink">The access is not there until the connected metastore has it.</span>
      )}
    </p>
  );
}
