'use client';

import { Ban, Check, CircleAlert, type LucideIcon, Send } from 'lucide-react';
import { useSearchParams } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { retryChange } from '@/app/actions/outbox';
import { entryHref, requestHref } from '@/components/activity/hrefs';
import { objectHref } from '@/components/data/hrefs';
import { useAction } from '@/components/data/mutations';
import { Button } from '@/components/ui/button';
import { Badge, type Tone } from '@/components/ui/chip';
import { sentenceCase } from '@/components/ui/format';
import { Link } from '@/components/ui/link';
import { Prose } from '@/components/ui/prose';
import { Time } from '@/components/ui/time';
import type { OutboxPart } from '@/lib/connector/push/list';
import { CancelDialog } from './cancel-dialog';
import { outboxHref } from './hrefs';

const STATUSES: Record<OutboxPart['status'], { tone: Tone; Icon: LucideIcon }> = {
  waiting: { tone: 'warn', Icon: Send },
  failed: { tone: 'danger', Icon: CircleAlert },
  done: { tone: 'ok', Icon: Check },
  cancelled: { tone: 'neutral', Icon: Ban },
};

export function PartList({ label, parts }: { label: string; parts: readonly OutboxPart[] }): ReactNode {
  return (
    <ul aria-label={label} className="divide-y rounded-lg border">
      {parts.map((part) => (
        <Part key={part.id} part={part} />
      ))}
    </ul>
  );
}

function Part({ part }: { part: OutboxPart }): ReactNode {
  const { status, sentence, until, note, retryAt, objectVisible } = part;
  const { tone, Icon } = STATUSES[status];
  return (
    <li className="flex flex-wrap items-start gap-x-3 gap-y-1.5 px-3 py-2.5">
      <div className="w-21 shrink-0">
        <Badge tone={tone}>
          <Icon aria-hidden className="size-3" />
          {sentenceCase(status)}
        </Badge>
      </div>
      <div className="flex min-w-52 flex-1 flex-col gap-0.5 wrap-anywhere">
        <p className="font-medium">
          {objectVisible ? (
            <Link
              href={objectHref(part, { tab: 'permissions' })}
              className="rounded-sm hover:text-accent hover:underline"
            >
              <Prose>{sentence}</Prose>
            </Link>
          ) : (
            <Prose>{sentence}</Prose>
          )}
          {until !== null && (
            <span className="font-normal text-muted">
              , until <Time at={until} />
            </span>
          )}
        </p>
        <Origin part={part} />
        {note && (
          <p className={status === 'cancelled' ? 'text-muted' : 'text-danger'}>
            {note}
            {retryAt !== null && (
              <span className="block text-muted">
                Next try: <Time at={retryAt} />
              </span>
            )}
          </p>
        )}
      </div>
      {(status === 'waiting' || status === 'failed') && <Actions part={part} />}
    </li>
  );
}

function Origin({ part: { actor, reason, createdAt, change, requestId, revision } }: { part: OutboxPart }): ReactNode {
  const isInView = useSearchParams().get('change') === change;
  const links = [
    !isInView && { label: 'Whole change', href: outboxHref(change) },
    requestId !== null && { label: 'Request', href: requestHref(requestId) },
    revision !== null && { label: `Revision ${revision}`, href: entryHref(revision) },
  ].filter((link) => link !== false);
  return (
    <p className="text-xs text-muted">
      {[actor ?? 'Expiry', reason].filter(Boolean).join(' · ')} · <Time at={createdAt} />
      {links.map(({ label, href }) => (
        <span key={label}>
          {' · '}
          <Link href={href} className="link inline-block py-1">
            {label}
          </Link>
        </span>
      ))}
    </p>
  );
}

function Actions({ part }: { part: OutboxPart }): ReactNode {
  const { id, change, sentence, note, refusals } = part;
  const retry = useAction(retryChange, { success: 'Waiting again', toastError: true });
  const [isAsking, setAsking] = useState(false);
  return (
    <div className="ml-auto flex gap-2">
      {note && (
        <Button
          size="sm"
          aria-label={`Retry: ${sentence}`}
          refusal={refusals.retry}
          busy={retry.isPending}
          onClick={() => retry.mutate({ change, part: id })}
        >
          Retry
        </Button>
      )}
      <Button size="sm" aria-label={`Cancel: ${sentence}`} refusal={refusals.cancel} onClick={() => setAsking(true)}>
        Cancel
      </Button>
      {isAsking && <CancelDialog change={change} part={part} onClose={() => setAsking(false)} />}
    </div>
  );
}
