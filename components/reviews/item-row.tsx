'use client';

import { Check, MessageSquareText, TriangleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { decideInReview } from '@/app/actions/reviews';
import { entryHref } from '@/components/activity/hrefs';
import { useAction } from '@/components/data/mutations';
import { useDialog } from '@/components/data/url-state';
import { PrincipalLink } from '@/components/principals/principal-link';
import { Button } from '@/components/ui/button';
import { Badge, type Tone } from '@/components/ui/chip';
import { Checkbox } from '@/components/ui/field';
import { counted, formatCount } from '@/components/ui/format';
import { Link } from '@/components/ui/link';
import { ObjectLink, ObjectName, PrincipalName } from '@/components/ui/names';
import { Td, Tr } from '@/components/ui/table';
import { Time } from '@/components/ui/time';
import type { ReviewItem, Some } from '@/lib/reviews/evidence';
import type { ItemStatus, ReviewDecision } from '@/lib/reviews/statuses';
import type { Review } from '@/lib/reviews/summary';
import { grantInWords } from '@/lib/reviews/words';

const STATUSES: Record<ItemStatus, { label: string; tone: Tone }> = {
  pending: { label: 'Undecided', tone: 'muted' },
  kept: { label: 'Kept', tone: 'ok' },
  revoking: { label: 'To revoke', tone: 'warn' },
  waiting: { label: 'Revoke waiting', tone: 'warn' },
  revoked: { label: 'Revoked', tone: 'danger' },
  gone: { label: 'Gone meanwhile', tone: 'neutral' },
};

interface ItemRowProps {
  review: Review;
  item: ReviewItem;
  ticked: boolean;
  onTick: (ticked: boolean) => void;
  onNote: () => void;
}

export function ItemRow({ review, item, ticked, onTick, onNote }: ItemRowProps): ReactNode {
  const isOpen = review.status !== 'closed';
  return (
    <Tr className="align-top">
      {isOpen && (
        <Td className="pt-2">
          <Checkbox
            label={<span className="sr-only">Select {grantInWords(item)}</span>}
            disabled={item.refusal !== null}
            checked={ticked && item.refusal === null}
            onChange={onTick}
          />
        </Td>
      )}
      <Td>
        <div className="flex min-h-6 items-center">
          {item.dropped ? <ObjectName object={item} /> : <ObjectLink object={item} tab="permissions" />}
        </div>
        <p className="flex min-h-6 flex-wrap items-center gap-x-1.5 text-xs text-muted">
          <span className="font-mono text-2xs font-medium text-ink">{item.privilege}</span>{' '}
          {item.until !== null && (
            <span>
              until <Time at={item.until} dateOnly />
            </span>
          )}
        </p>
      </Td>
      <Td>
        <Grantee item={item} />
      </Td>
      <Td>
        <Outcome item={item} />
      </Td>
      {isOpen && <Td className="pt-2.5">{item.reaches && <Choices id={review.id} item={item} onNote={onNote} />}</Td>}
    </Tr>
  );
}

function inBrief({ total, names }: Some): string {
  return names.join(', ') + (total > names.length ? ` and ${formatCount(total - names.length)} more` : '');
}

function Caution({ children }: { children: string }): ReactNode {
  return (
    <p className="flex gap-1 py-1 text-xs wrap-anywhere text-warn">
      <TriangleAlert aria-hidden className="mt-0.5 size-3" />
      {children}
    </p>
  );
}

function Grantee({ item: { grantId, grantee, reaches, caveats } }: { item: ReviewItem }): ReactNode {
  const reached = useDialog('reached');
  const isGroup = grantee.kind === 'GROUP';
  return (
    <>
      <div className="flex min-h-6 items-center gap-2">
        {reaches ? <PrincipalLink principal={grantee} /> : <PrincipalName principal={grantee} />}
        {!isGroup && reaches?.total === 0 && <Badge>Deactivated</Badge>}
      </div>
      {isGroup && reaches && (
        <button
          type="button"
          className="block h-6 max-w-full truncate rounded-sm text-xs text-muted hover:text-accent hover:underline"
          onClick={() => reached.open(String(grantId))}
        >
          <span className="font-medium">Reaches {counted(reaches.total, 'person', 'people')}</span>
          {reaches.total > 0 && `: ${inBrief(reaches)}`}
        </button>
      )}
      {caveats.map(({ message }) => (
        <Caution key={message}>{message}</Caution>
      ))}
    </>
  );
}

function Outcome({ item }: { item: ReviewItem }): ReactNode {
  const { status, decision, decidedBy, decidedAt, note, revision, reviewers, refusal } = item;
  return (
    <div className="text-xs text-muted">
      <div className="flex min-h-6 items-center gap-2">
        <Badge tone={STATUSES[status].tone}>{STATUSES[status].label}</Badge>{' '}
        {revision !== null && (
          <Link href={entryHref(revision)} className="py-1 underline underline-offset-2 hover:text-accent">
            Revision {revision}
          </Link>
        )}
      </div>
      {decidedAt !== null && (
        <p className="py-0.5 wrap-anywhere">
          {status === 'gone' && `Marked to ${decision} by `}
          {decidedBy}, <Time at={decidedAt} dateOnly />
        </p>
      )}
      {note && <p className="pb-1 wrap-anywhere whitespace-pre-line text-ink">{note}</p>}
      {reviewers?.total === 0 && (
        <Caution>Nobody can review this. Its object needs a manager who does not hold this grant.</Caution>
      )}
      {reviewers && reviewers.total > 0 && refusal !== null && (
        <p className="truncate py-1" title={inBrief(reviewers)}>
          Waits for {inBrief(reviewers)}
        </p>
      )}
    </div>
  );
}

function Choices({ id, item, onNote }: { id: string; item: ReviewItem; onNote: () => void }): ReactNode {
  const save = useAction(decideInReview, { toastError: true });
  const { grantId, refusal } = item;
  const propsFor = (decision: ReviewDecision): Parameters<typeof Button>[0] => ({
    size: 'sm',
    refusal: refusal ?? (item.decision === decision ? `It is already marked to ${decision}.` : null),
    busy: save.isPending && save.variables.decision === decision,
    onClick: () => save.mutate({ id, grantIds: [grantId], decision, replace: item.decision !== null }),
  });
  return (
    <div className="flex items-center justify-end gap-1">
      <Button icon={Check} {...propsFor('keep')}>
        Keep
      </Button>
      <Button icon={X} {...propsFor('revoke')}>
        Revoke
      </Button>
      <Button
        size="sm"
        variant="ghost"
        icon={MessageSquareText}
        label="Decide with a note"
        refusal={refusal}
        onClick={onNote}
      />
    </div>
  );
}
