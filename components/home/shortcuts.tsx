import { Book, CircleQuestionMark, Crown, KeyRound, LogOut, Plus, Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { reachHref } from '@/components/answers/hrefs';
import { withParams } from '@/components/data/hrefs';
import { useSession } from '@/components/data/session';
import { offboardHref } from '@/components/offboarding/offboard-href';
import { askHref } from '@/components/requests/hrefs';
import { LinkRow, Panel, Rows } from './panel';

export function Shortcuts(): ReactNode {
  const { accountAdmin, asksAboutOthers, audits } = useSession();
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
        {audits ? (
          <>
            <LinkRow
              href="/access?tab=who-can"
              icon={Users}
              title="Who can read a table?"
              hint="Now, or on a past day"
            />
            <LinkRow href={reachHref()} icon={KeyRound} title="What can someone reach?" hint="By any grant or group" />
          </>
        ) : (
          <LinkRow href={reachHref()} icon={KeyRound} title="My access" hint="What you can read, and how" />
        )}
        {asksAboutOthers && !audits && (
          <LinkRow
            href={withParams(reachHref(), { list: 'owned' })}
            icon={Crown}
            title="What I own"
            hint="Yourself, or through a group"
          />
        )}
        {accountAdmin && (
          <LinkRow
            href={offboardHref()}
            icon={LogOut}
            title="Offboard a leaver"
            hint="Or see whether one is really out"
          />
        )}
        <LinkRow href={askHref({})} icon={Plus} title="Request access" hint="By name, even to what you cannot see" />
      </Rows>
    </Panel>
  );
}
