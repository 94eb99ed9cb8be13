import { CalendarPlus } from 'lucide-react';
import type { ReactNode } from 'react';
import { requestHref } from '@/components/activity/hrefs';
import { reachHref } from '@/components/answers/hrefs';
import { objectHref, withParams } from '@/components/data/hrefs';
import { askHref, extendHref } from '@/components/requests/hrefs';
import { ButtonLink } from '@/components/ui/button';
import { Time } from '@/components/ui/time';
import { inWords } from '@/lib/evaluator/names';
import { listInWords } from '@/lib/evaluator/words';
import type { Ending, Endings } from '@/lib/home/ending';
import { Panel, PanelLink, Row, Rows } from './panel';

export function EndingPanel({ items, hasMore }: Endings): ReactNode {
  const all = withParams(reachHref(), { list: 'grants' });
  return (
    <Panel
      title="Your access that ends soon"
      action={<PanelLink href={all}>{hasMore ? 'See the rest' : 'See all grants'}</PanelLink>}
    >
      <Rows>
        {items.map((item, index) => (
          <Line key={index} item={item} note={item.grantee && `held through ${item.grantee}`}>
            <Extend item={item} />
          </Line>
        ))}
      </Rows>
    </Panel>
  );
}

export function ServicesEndingPanel({ items, hasMore }: Endings): ReactNode {
  return (
    <Panel
      title="Service principals’ access that ends soon"
      action={hasMore && <span className="text-xs text-muted">The first {items.length}</span>}
    >
      <Rows>
        {items.map((item, index) => (
          <Line key={index} item={item} note={`held by ${item.grantee}`}>
            {(item.requestId ?? item.extensionId) ? (
              <Extend item={item} />
            ) : (
              <ButtonLink size="sm" href={objectHref(item, { tab: 'permissions', filter: item.grantee })}>
                See the grant
              </ButtonLink>
            )}
          </Line>
        ))}
      </Rows>
    </Panel>
  );
}

function Line({ item, note, children }: { item: Ending; note: string | null; children: ReactNode }): ReactNode {
  return (
    <Row href={objectHref(item)} title={`${listInWords(item.privileges)} on ${inWords(item)}`} end={children}>
      <p className="line-clamp-2">
        Ends <Time at={item.endsAt} />
        {note && ` · ${note}`}
      </p>
    </Row>
  );
}

function Extend({ item }: { item: Ending }): ReactNode {
  const { extensionId, requestId, privileges, endsAt } = item;
  if (extensionId) {
    return (
      <ButtonLink size="sm" variant="ghost" href={requestHref(extensionId)}>
        Extension requested
      </ButtonLink>
    );
  }
  return (
    <ButtonLink
      size="sm"
      icon={CalendarPlus}
      href={requestId ? extendHref(requestId) : askHref(item, privileges.join(), endsAt)}
    >
      Ask to extend
    </ButtonLink>
  );
}
