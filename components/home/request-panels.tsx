import type { ReactNode } from 'react';
import { requestHref } from '@/components/activity/hrefs';
import { RequestActions } from '@/components/requests/request-actions';
import { Byline, StatusBadge, titleOf, whereItStands } from '@/components/requests/summary';
import type { AccessRequest } from '@/lib/requests/view';
import { Panel, PanelLink, Row, Rows } from './panel';

type Props = { requests: { total: number; items: AccessRequest[] } };

export function ToDecide({ requests: { total, items } }: Props): ReactNode {
  return (
    <Panel title="Requests to decide" count={total} action={<PanelLink href="/requests">Open the inbox</PanelLink>}>
      <Rows>
        {items.map((request) => (
          <Row
            key={request.id}
            href={requestHref(request.id)}
            title={titleOf(request)}
            end={<RequestActions request={request} size="sm" />}
          >
            <Byline request={request} />
            <q className="line-clamp-1">{request.reason}</q>
          </Row>
        ))}
      </Rows>
    </Panel>
  );
}

export function OwnRequests({ requests: { total, items } }: Props): ReactNode {
  return (
    <Panel title="Your requests" count={total} action={<PanelLink href="/requests?tab=mine">See all</PanelLink>}>
      <Rows>
        {items.map((request) => (
          <Row
            key={request.id}
            href={requestHref(request.id)}
            title={titleOf(request)}
            end={<StatusBadge status={request.status} />}
          >
            <p className="line-clamp-2">
              {request.beneficiary !== request.requester && `For ${request.beneficiary} · `}
              {whereItStands(request)}
            </p>
          </Row>
        ))}
      </Rows>
    </Panel>
  );
}
