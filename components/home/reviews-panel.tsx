import type { ReactNode } from 'react';
import { withParams } from '@/components/data/hrefs';
import { ReviewStatus } from '@/components/reviews/progress';
import { counted } from '@/components/ui/format';
import { Time } from '@/components/ui/time';
import { inWords } from '@/lib/evaluator/names';
import { reviewPath } from '@/lib/reviews/statuses';
import type { Review } from '@/lib/reviews/summary';
import { Panel, PanelLink, Row, Rows } from './panel';

function whatIsLeft({ counts: { mine, pending }, applicable, refusals }: Review): string {
  if (mine > 0) return `${counted(mine, 'grant')} for you to decide`;
  if (applicable > 0) return `${counted(applicable, 'revoke')} for you to apply`;
  if (pending > 0) return `${counted(pending, 'grant')} for others to decide`;
  return refusals.close ? 'every grant is decided' : 'ready for you to close';
}

export function ReviewsPanel({ items, hasMore }: { items: Review[]; hasMore: boolean }): ReactNode {
  return (
    <Panel title="Reviews due" action={<PanelLink href="/reviews">{hasMore ? 'See the rest' : 'See all'}</PanelLink>}>
      <Rows>
        {items.map((review) => (
          <Row
            key={review.id}
            href={withParams(reviewPath(review.id), { show: review.counts.mine > 0 ? 'mine' : null })}
            title={`Review of ${inWords(review)}`}
            end={<ReviewStatus status={review.status} />}
          >
            <p>
              Due <Time at={review.due} dateOnly /> · {whatIsLeft(review)}
            </p>
          </Row>
        ))}
      </Rows>
    </Panel>
  );
}
