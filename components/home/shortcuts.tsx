import { Book, CircleQuestionMark, Crown, KeyRound, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { reachHref } from '@/components/answers/hrefs';
import { withParams } from '@/components/data/hrefs';
import { useSession } from '@/components/data/session';
import { askHref } from '@/components/requests/hrefs';
import { LinkRow, Panel, Rows } from './panel';

export function Shortcuts(): ReactNode {
  const { asksAboutOthers, audits } = useSession();
  return (
    <Panel title="Start here">
      <Rows>
        <LinkRow href="/catalog" icon={Book} title="Find data" hint="Browse the catalogs that you can see" />
        <LinkRow
          href="/access?tab=check"
          icon={CircleQuestionMark}
          title={asksAboutOthers ? 'Check someone’s access' : 'Why was I refused?'}
          hint="The reason, and who can fix it"
        />
        {!audits && <LinkRow href={reachHref()} icon={KeyRound} title="My access" hint="What you can read, and how" />}
        {asksAboutOthers && !audits && (
          <LinkRow
            href={withParams(reachHref(), { list: 'owned' })}
            icon={Crown}
            title="What I own"
            hint="Yourself, or through a group"
          />
        )}
        <LinkRow href={askHref({})} icon={Plus} title="Request access" hint="By name, even to what you cannot see" />
      </Rows>
    </Panel>
  );
}
