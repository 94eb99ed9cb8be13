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
import type { Ending } from '@/lib/home/ending';
import type { Home } from '@/lib/home/home';
import { Panel, PanelLink, Row, Rows } from './panel';

export function EndingPanel({ ending: { items, hasMore } }: Pick<Home, 'ending'>): ReactNode {
  const all = withParams(reachHref(), { list: 'grants' });
  return (
    <Panel
      title="Your access that ends soon"
      action={<PanelLink href={all}>{hasMore ? 'See the rest' : 'See all grants'}</PanelLink>}
    >
      <Rows>
        {items.map((item, index) => (
          <Row
            key={index}
            href={objectHref(item)}
            title={`${listInWords(item.privileges)} on ${inWords(item)}`}
            end={<Extend item={item} />}
          >
            <p className="line-clamp-2">
              Ends <Time at={item.endsAt} />
              {item.through && ` · held through ${item.through}`}
            </p>
          </Row>
        ))}
      </Rows>
    </Panel>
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
