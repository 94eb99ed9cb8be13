'use client';

import { useParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { entryHref } from '@/components/activity/hrefs';
import { type QueryResult, useConsoleQuery } from '@/components/data/queries';
import { hasCode } from '@/components/data/query-client';
import { useSession } from '@/components/data/session';
import { Facts } from '@/components/objects/facts';
import { HandOver } from '@/components/outbox/hand-over';
import { OpenParts } from '@/components/outbox/open-parts';
import { BackLink } from '@/components/ui/back-link';
import { ButtonLink } from '@/components/ui/button';
import { Chip } from '@/components/ui/chip';
import { Link } from '@/components/ui/link';
import { ObjectLink, ObjectName } from '@/components/ui/names';
import { NotFound } from '@/components/ui/not-found';
import { Notice } from '@/components/ui/notice';
import { Page, PageHeader, Section } from '@/components/ui/page';
import { QueryState } from '@/components/ui/query-state';
import { Time } from '@/components/ui/time';
import { ApprovalImpact } from './approval-impact';
import { DecisionDialogs } from './decision-dialog';
import { BY_NAME } from './parts';
import { RequestActions } from './request-actions';
import { Byline, Reason, Standing, StatusBadge, titleOf } from './summary';
import { Thread } from './thread';

/** One access request, which notices and the log link to. */
export function RequestScreen(): ReactNode {
  const { id } = useParams<{ id: string }>();
  const query = useConsoleQuery('request', { id }, { refetchInterval: 30_000 });
  const isOwn = query.data?.requester === useSession().name;
  if (query.error && hasCode(query.error, 'NOT_FOUND')) {
    return (
      <Page narrow>
        <NotFound title={query.error.message} action={<ButtonLink href="/requests">Back to Requests</ButtonLink>}>
          A request is shown to whoever asked, and to those who may decide it.
        </NotFound>
      </Page>
    );
  }
  return (
    <Page narrow>
      <BackLink href={isOwn ? '/requests?tab=mine' : '/requests'}>{isOwn ? 'My requests' : 'Requests'}</BackLink>
      {query.isError && <h1 className="sr-only">Access request</h1>}
      <QueryState query={query}>
        {(request) => (
          <div className="flex flex-col gap-6">
            <Details request={request} isOwn={isOwn} />
            <OpenParts of={{ request: id }}>
              <HandOver of={{ request: id }} />
            </OpenParts>
            {!request.refusals.approve && (
              <Section title="Impact" description="Once every part is approved.">
                <ApprovalImpact approval={{ id }} />
              </Section>
            )}
            <Section title="Comments">
              <Thread id={id} />
            </Section>
          </div>
        )}
      </QueryState>
      <DecisionDialogs />
    </Page>
  );
}

function Details({ request, isOwn }: { request: QueryResult<'request'>; isOwn: boolean }): ReactNode {
  const { status, kind, objectVisible, privileges, createdAt, lapsesAt, entry, byName } = request;
  const facts: Record<string, ReactNode> = {
    Status: <StatusBadge status={status} />,
    Object: kind && (objectVisible ? <ObjectLink object={request} tab="access" /> : <ObjectName object={request} />),
    Privileges: privileges.map((privilege) => (
      <Chip key={privilege} mono className="my-0.5">
        {privilege}
      </Chip>
    )),
    Asked: <Time at={createdAt} />,
    Lapses: lapsesAt && <Time at={lapsesAt} />,
    'Log entry': entry && (
      <Link href={entryHref(entry)} className="link">
        Revision {entry}
      </Link>
    ),
  };
  return (
    <article className="flex flex-col gap-4 wrap-anywhere">
      <PageHeader
        title={titleOf(request)}
        description={<Byline request={request} />}
        actions={<RequestActions request={request} />}
      />
      <Reason>{request.reason}</Reason>
      <Facts facts={Object.entries(facts).filter(([, value]) => Boolean(value))} />
      {byName && status === 'pending' && (
        <Notice>
          {isOwn
            ? BY_NAME
            : 'The requester cannot see this object, and asked by its name. They are not shown your comments or a denial.'}
        </Notice>
      )}
      <Standing request={request} />
    </article>
  );
}
