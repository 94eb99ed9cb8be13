'use client';

import { ClipboardCheck, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { usePagedQuery } from '@/components/data/queries';
import { useDialog } from '@/components/data/url-state';
import { LimitedNotice } from '@/components/lens/limited-notice';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { counted } from '@/components/ui/format';
import { Link } from '@/components/ui/link';
import { ObjectName } from '@/components/ui/names';
import { Page, PageHeader } from '@/components/ui/page';
import { QueryState } from '@/components/ui/query-state';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import { Time } from '@/components/ui/time';
import { reviewPath } from '@/lib/reviews/statuses';
import type { Review } from '@/lib/reviews/summary';
import { Progress, ReviewStatus } from './progress';
import { StartDialog } from './start-dialog';

/** Each row counts its review's items, so a page is kept short. */
const PAGE_SIZE = 20;

export function ReviewsScreen(): ReactNode {
  const query = usePagedQuery('reviews', { limit: PAGE_SIZE });
  const start = useDialog('start');
  const empty = (
    <EmptyState icon={ClipboardCheck} title={query.data?.limited ? 'No reviews in your view' : 'No reviews yet'}>
      The metastore admin starts one for a catalog or schema, and its managers are told.
    </EmptyState>
  );
  return (
    <Page>
      <PageHeader
        title="Reviews"
        description="Managers keep or revoke each grant on a catalog or schema, and the decisions are kept as evidence."
        actions={
          <Button variant="primary" icon={Plus} refusal={query.data?.refusals.start} onClick={() => start.open()}>
            Start a review
          </Button>
        }
      />
      {query.data?.limited && <LimitedNotice to="grants on" />}
      <QueryState query={query} empty={empty}>
        {({ items }) => <ReviewTable reviews={items} />}
      </QueryState>
      {start.isOpen && <StartDialog onClose={start.close} />}
    </Page>
  );
}

function ReviewTable({ reviews }: { reviews: readonly Review[] }): ReactNode {
  return (
    <Table
      fixed
      wide
      label="Reviews"
      head={
        <>
          <Th>Review of</Th>
          <Th className="w-28">Status</Th>
          <Th className="w-[28%]">Progress</Th>
          <Th className="w-32">Waiting for you</Th>
          <Th className="w-32">Started</Th>
          <Th className="w-32">Due</Th>
        </>
      }
    >
      {reviews.map((review) => (
        <Tr key={review.id}>
          <Td>
            <Link href={reviewPath(review.id)} className="flex min-h-6 items-center hover:text-accent hover:underline">
              <ObjectName object={review} />
            </Link>
          </Td>
          <Td>
            <ReviewStatus status={review.status} />
          </Td>
          <Td className="pr-8">
            <Progress counts={review.counts} />
          </Td>
          <Td className={review.counts.mine > 0 ? 'font-medium' : 'text-muted'}>
            {review.counts.mine > 0 ? counted(review.counts.mine, 'grant') : 'Nothing'}
          </Td>
          <Td className="text-muted">
            <Time at={review.startedAt} dateOnly />
          </Td>
          <Td>
            <Time at={review.due} dateOnly />
          </Td>
        </Tr>
      ))}
    </Table>
  );
}
