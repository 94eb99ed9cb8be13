'use client';

import { CircleCheck } from 'lucide-react';
import { useParams } from 'next/navigation';
import { parseAsStringLiteral, useQueryState } from 'nuqs';
import type { ReactNode } from 'react';
import { CsvLink } from '@/components/data/csv-link';
import { usePagedQuery } from '@/components/data/queries';
import { hasCode } from '@/components/data/query-client';
import { useDialog, useFilter } from '@/components/data/url-state';
import { LimitedNotice } from '@/components/lens/limited-notice';
import { Segmented } from '@/components/objects/segmented';
import { BackLink } from '@/components/ui/back-link';
import { Button, ButtonLink } from '@/components/ui/button';
import { Badge } from '@/components/ui/chip';
import { EmptyState } from '@/components/ui/empty-state';
import { FilterInput } from '@/components/ui/field';
import { counted, formatCount } from '@/components/ui/format';
import { NotFound } from '@/components/ui/not-found';
import { Page, PageHeader } from '@/components/ui/page';
import { QueryState } from '@/components/ui/query-state';
import { Time } from '@/components/ui/time';
import { Toolbar } from '@/components/ui/toolbar';
import { inWords } from '@/lib/evaluator/names';
import { ITEM_FILTERS, type ItemFilter } from '@/lib/reviews/statuses';
import type { Review } from '@/lib/reviews/summary';
import { ApplyDialog, CloseDialog } from './finish-dialogs';
import { ItemTable } from './item-table';
import { Progress, ReviewStatus } from './progress';
import { ReachedDialog } from './reached-dialog';

const LABELS: Record<ItemFilter, string> = {
  all: 'All',
  mine: 'For you',
  pending: 'Undecided',
  kept: 'Kept',
  revoking: 'To revoke',
  waiting: 'Revoke waiting',
  revoked: 'Revoked',
  gone: 'Gone',
};

const SHOW = parseAsStringLiteral(ITEM_FILTERS).withDefault('all').withOptions({ history: 'push' });

export function ReviewScreen(): ReactNode {
  const { id } = useParams<{ id: string }>();
  const [show, setShow] = useQueryState('show', SHOW);
  const filter = useFilter();
  const reached = useDialog('reached');
  const query = usePagedQuery('reviewItems', { id, show, filter: filter.text }, { keepPrevious: true });
  if (hasCode(query.error, 'NOT_FOUND')) return <Missing />;

  const review = query.isError ? undefined : query.data?.review;
  const empty = <EmptyState icon={CircleCheck} title={show === 'mine' ? 'Nothing waits for you' : 'No grants here'} />;
  return (
    <Page>
      <BackLink href="/reviews">Reviews</BackLink>
      {review && (
        <>
          <Header review={review} />
          <Progress counts={review.counts} />
          {review.limited && <LimitedNotice to="grants on" />}
          <Toolbar>
            <FilterInput label="Filter by object or grantee" {...filter.input} />
            <Segmented
              label="Show"
              value={show}
              onChange={(picked) => void setShow(picked)}
              options={ITEM_FILTERS.filter(
                (value) => value !== 'waiting' || review.counts.waiting > 0 || show === value,
              ).map((value) => ({
                value,
                label: `${LABELS[value]} ${formatCount(review.counts[value])}`,
              }))}
            />
          </Toolbar>
        </>
      )}
      <QueryState query={query} filter={filter.text} empty={empty}>
        {(page) => <ItemTable key={`${show} ${filter.text}`} review={page.review} items={page.items} />}
      </QueryState>
      {reached.isOpen && reached.subject && <ReachedDialog id={id} grantId={reached.subject} onClose={reached.close} />}
    </Page>
  );
}

function Header({ review }: { review: Review }): ReactNode {
  const { id, status, applicable, refusals, closedAt } = review;
  const apply = useDialog('apply');
  const close = useDialog('close');
  const description = (
    <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
      <ReviewStatus status={status} />
      {review.dropped && <Badge tone="muted">Dropped since</Badge>}
      <span>
        Due <Time at={review.due} dateOnly /> · Started by {review.startedBy} on <Time at={review.startedAt} dateOnly />
        {closedAt !== null && (
          <>
            {' '}
            · Closed by {review.closedBy} on <Time at={closedAt} dateOnly />
          </>
        )}
      </span>
    </div>
  );
  const actions = (
    <>
      <CsvLink name="reviewItems" input={{ id }} />
      {status !== 'closed' && (
        <>
          <Button refusal={refusals.close} onClick={() => close.open()}>
            Close review
          </Button>
          <Button
            variant={applicable > 0 ? 'primary' : 'secondary'}
            refusal={refusals.apply}
            onClick={() => apply.open()}
          >
            {applicable > 0 ? `Apply ${counted(applicable, 'revoke')}` : 'Apply revokes'}
          </Button>
        </>
      )}
    </>
  );
  return (
    <>
      <PageHeader title={`Review of ${inWords(review)}`} description={description} actions={actions} />
      {apply.isOpen && <ApplyDialog review={review} onClose={apply.close} />}
      {close.isOpen && <CloseDialog review={review} onClose={close.close} />}
    </>
  );
}

function Missing(): ReactNode {
  return (
    <Page>
      <NotFound
        title="There is no such review that you can see"
        action={<ButtonLink href="/reviews">All reviews</ButtonLink>}
      />
    </Page>
  );
}
