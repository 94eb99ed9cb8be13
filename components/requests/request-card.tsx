import type { ReactNode } from 'react';
import { requestHref } from '@/components/activity/hrefs';
import { Link } from '@/components/ui/link';
import { Prose } from '@/components/ui/prose';
import { Time } from '@/components/ui/time';
import { RequestActions } from './request-actions';
import { Byline, Reason, type RequestProps, Standing, StatusBadge, titleOf } from './summary';

/** One request in a list. Those in the inbox have a `checkbox`, and are all pending. */
export function RequestCard({ request, checkbox }: RequestProps & { checkbox?: ReactNode }): ReactNode {
  const title = titleOf(request);
  return (
    <article
      aria-label={`${request.requester}, ${title}`}
      className="flex flex-col gap-2.5 rounded-lg border p-3 wrap-anywhere has-data-[state=checked]:border-accent sm:px-4"
    >
      <div className="flex items-start gap-x-1">
        {checkbox}
        <div className="min-w-0 flex-1 pr-2">
          <h2 title={title} className="line-clamp-3 font-medium">
            <Link href={requestHref(request.id)} className="rounded-sm hover:text-accent hover:underline">
              <Prose>{title}</Prose>
            </Link>
          </h2>
          <Byline request={request} />
        </div>
        {!checkbox && <StatusBadge status={request.status} />}
      </div>
      <Reason short>{request.reason}</Reason>
      <Standing request={request} />
      <div className="flex flex-wrap items-center justify-end gap-2">
        <span className="flex-1 text-xs whitespace-nowrap text-muted">
          <span className="max-sm:hidden">
            Asked <Time at={request.createdAt} />
            {' · '}
          </span>
          <Link href={requestHref(request.id)} className="link inline-block py-1">
            Details and comments
          </Link>
        </span>
        <RequestActions request={request} />
      </div>
    </article>
  );
}
