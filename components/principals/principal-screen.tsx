'use client';

import { Lock } from 'lucide-react';
import { usePathname } from 'next/navigation';
import type { ReactNode } from 'react';
import { EntryList } from '@/components/activity/entry-list';
import { LimitedChanges } from '@/components/activity/limited-notice';
import { Holdings } from '@/components/answers/holdings';
import { CsvLink } from '@/components/data/csv-link';
import { withParams } from '@/components/data/hrefs';
import { useConsoleQuery, usePagedQuery } from '@/components/data/queries';
import { hasCode } from '@/components/data/query-client';
import { AccessLinks } from '@/components/lens/view-as';
import { Tokens } from '@/components/settings/tokens';
import { BackLink } from '@/components/ui/back-link';
import { ButtonLink } from '@/components/ui/button';
import { Badge } from '@/components/ui/chip';
import { CopyButton } from '@/components/ui/copy-button';
import { EmptyState } from '@/components/ui/empty-state';
import { sentenceCase } from '@/components/ui/format';
import { KindIcon } from '@/components/ui/icons';
import { NotFound } from '@/components/ui/not-found';
import { Page } from '@/components/ui/page';
import { QueryState } from '@/components/ui/query-state';
import { type Tab, Tabs } from '@/components/ui/tabs';
import { Toolbar } from '@/components/ui/toolbar';
import type { PrincipalPage } from '@/lib/principals/principal';
import { Groups, Members } from './memberships';
import { PrincipalActions } from './principal-actions';
import { principalAt } from './principal-href';
import { Standing } from './standing';

export function PrincipalScreen(): ReactNode {
  const query = useConsoleQuery('principal', { name: principalAt(usePathname()) });
  return (
    <Page>
      <BackLink href="/principals">Principals</BackLink>
      {hasCode(query.error, 'PRINCIPAL_NOT_FOUND') ? (
        <NotFound title="No such principal" action={<ButtonLink href="/principals">All principals</ButtonLink>}>
          {query.error?.message}
        </NotFound>
      ) : (
        <QueryState query={query}>
          {(principal) => (
            <>
              <Header principal={principal} />
              <Tabs key={principal.name} label="About this principal" tabs={tabsOf(principal)} />
            </>
          )}
        </QueryState>
      )}
    </Page>
  );
}

function Header({ principal }: { principal: PrincipalPage }): ReactNode {
  const { name, kind, workspace, isCaller, hasSignedIn } = principal;
  return (
    <div className="flex flex-col gap-1">
      <div className="flex items-start gap-2">
        <KindIcon kind={kind} className="mt-1.5 size-5 text-muted" />
        <h1 title={name} className="mt-0.5 line-clamp-2 min-w-0 text-xl font-semibold tracking-tight wrap-anywhere">
          {name}
        </h1>
        <div className="mt-1 flex flex-1">
          <CopyButton text={name} label="Copy name" />
        </div>
        <AccessLinks principal={principal} />
        <PrincipalActions principal={principal} />
      </div>
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1 text-muted">
        <span className="wrap-anywhere">
          {sentenceCase(kind)}
          {workspace && `, which counts only in workspace ${workspace}`}
        </span>
        {isCaller && <Badge>You</Badge>}
        {hasSignedIn === false && <Badge tone="muted">Has not signed in</Badge>}
        <Standing principal={{ ...principal, workspace: null }} />
      </div>
    </div>
  );
}

function tabsOf(principal: PrincipalPage): Tab[] {
  const { name, kind, seesMemberships, seesTokens, refusals } = principal;
  const ifSeen = (content: ReactNode): ReactNode =>
    seesMemberships ? (
      content
    ) : (
      <EmptyState icon={Lock} title="You cannot see these memberships">
        Only admins and auditors can. Your own groups are listed on your page.
      </EmptyState>
    );
  const members = { id: 'members', label: 'Members', content: ifSeen(<Members group={principal} />) };
  const tokens = { id: 'tokens', label: 'Tokens', content: <Tokens principal={name} refusal={refusals.createToken} /> };
  return [
    ...(kind === 'GROUP' ? [members] : []),
    { id: 'groups', label: 'Groups', content: ifSeen(<Groups member={principal} />) },
    { id: 'grants', label: 'Grants', content: <Holdings principal={name} of="grants" /> },
    { id: 'owns', label: 'Owns', content: <Holdings principal={name} of="owned-directly" /> },
    { id: 'history', label: 'History', content: <History name={name} /> },
    ...(seesTokens ? [tokens] : []),
  ];
}

function History({ name }: { name: string }): ReactNode {
  const input = { principal: name };
  const query = usePagedQuery('activity', input);
  const actions = (
    <>
      <ButtonLink variant="ghost" href={withParams('/activity', input)}>
        Filter in Activity
      </ButtonLink>
      <CsvLink name="activity" input={input} />
    </>
  );
  return (
    <div className="flex flex-col gap-3">
      <Toolbar count="Changes to its grants, groups and standing, newest first" actions={actions} />
      {query.data?.limited && <LimitedChanges />}
      <QueryState query={query} empty={<EmptyState title="No change that you may see is on record" />}>
        {({ items }) => <EntryList label="History" entries={items} />}
      </QueryState>
    </div>
  );
}
