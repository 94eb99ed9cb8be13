import type { ReactNode } from 'react';
import { requestHref } from '@/components/activity/hrefs';
import { RequestActions } from '@/components/requests/request-actions';
import { Byline, type RequestProps, StatusBadge, titleOf, whereItStands } from '@/components/requests/summary';
import type { AccessRequest } from '@/lib/requests/view';
import { Panel, PanelLink, Row, Rows } from './panel';

function ToDecide({ request }: RequestProps): ReactNode {
  return (
    <Row href={requestHref(request.id)} title={titleOf(request)} end={<RequestActions request={request} size="sm" />}>
      <p className="line-clamp-2">
        <Byline request={request} />
      </p>
      <q className="line-clamp-1">{request.reason}</q>
    </Row>
  );
}

function Own({ request }: RequestProps): ReactNode {
  return (
    <Row href={requestHref(request.id)} title={titleOf(request)} end={<StatusBadge status={request.status} />}>
      <p className="line-clamp-2">
        {request.beneficiary !== request.requester && `For ${request.beneficiary} · `}
        {whereItStands(request)}
      </p>
    </Row>
  );
}

const BOXES = {
  inbox: { title: 'Requests to decide', href: '/requests', Line: ToDecide },
  mine: { title: 'Your requests', href: '/requests?tab=mine', Line: Own },
};

interface RequestsPanelProps {
  box: keyof typeof BOXES;
  requests: { total: number; items: AccessRequest[] };
}

export function RequestsPanel({ box, requests: { total, items } }: RequestsPanelProps): ReactNode {
  const { title, href, Line } = BOXES[box];
  return (
    <Panel title={title} count={total} action={<PanelLink href={href}>See all</PanelLink>}>
      <Rows>
        {items.map((request) => (
          <Line key={request.id} request={request} />
        ))}
      </Rows>
    </Panel>
  );
}
