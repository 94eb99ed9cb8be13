import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/chip';
import { formatCount } from '@/components/ui/format';
import { ProgressBar } from '@/components/ui/progress-bar';
import type { Review } from '@/lib/reviews/summary';

export function ReviewStatus({ status }: Pick<Review, 'status'>): ReactNode {
  if (status !== 'overdue') return status === 'open' ? <Badge tone="accent">Open</Badge> : <Badge>Closed</Badge>;
  return (
    <Badge tone="danger">
      <TriangleAlert aria-hidden className="size-3" />
      Overdue
    </Badge>
  );
}

/** A grant that has gone needs no decision, so it counts as settled. */
export function Progress({ counts: { all, pending } }: Pick<Review, 'counts'>): ReactNode {
  const settled = all - pending;
  return (
    <div className="flex items-center gap-2.5">
      <ProgressBar label="Grants settled" value={settled} max={all} />
      <span className="text-xs whitespace-nowrap text-muted tabular-nums">
        {formatCount(settled)} of {formatCount(all)} settled
      </span>
    </div>
  );
}
