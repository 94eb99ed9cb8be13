'use client';

import { ChevronRight, Lock } from 'lucide-react';
import { usePathname } from 'next/navigation';
import type { ReactNode } from 'react';
import { useConsoleQuery, usePagedQuery } from '@/components/data/queries';
import { hasCode } from '@/components/data/query-client';
import { AccessLinks } from '@/components/lens/view-as';
import { Tokens } from '@/components/settings/tokens';
import { ButtonLink } from '@/components/ui/button';
import { Badge } from '@/components/ui/chip';
import { CopyButton } from '@/components/ui/copy-button';
import { EmptyState } from '@/components/ui/empty-state';
import { sentenceCase } from '@/components/ui/format';
import { KindIcon } from '@/components/ui/icons';
import { Link } from '@/components/ui/link';
import { ObjectLink } from '@/components/ui/names';
import { Page } from '@/components/ui/page';
import { QueryState } from '@/components/ui/query-state';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import { type Tab, Tabs } from '@/components/ui/tabs';
import { inWords } from '@/lib/evaluator/names';
import type { PrincipalPage } from '@/lib/principals/principal';
import { Groups, Members } from './memberships';
import { PrincipalActions } from './principal-actions';
import { principalAt } from './principal-href';
import { Standing } from './standing';

export function PrincipalScreen(): ReactNode {
  const query = useConsoleQuery('principal', { name: principalAt(usePathname()) });
  return (
    <Page>
      {hasCode(query.error, 'PRINCIPAL_NOT_FOUND') ? (
        <EmptyState title="No such principal" action={<ButtonLink href="/principals">All principals</ButtonLink>}>
          {query.error?.message}
        </EmptyState>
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
      <nav aria-label="Breadcrumb" className="flex items-center gap-1 text-xs text-muted">
        <Link href="/principals" className="flex min-h-6 items-center hover:text-ink hover:underline">
          Principals
        </Link>
        <ChevronRight aria-hidden className="size-3" />
      </nav>
      <div className="flex items-start gap-2">
        <KindIcon kind={kind} className="mt-1.5 size-5 text-muted" />
        <h1 className="mt-0.5 min-w-0 text-xl font-semibold tracking-tight wrap-anywhere">{name}</h1>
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
    { id: 'owns', label: 'Owns', content: <Owned name={name} /> },
    ...(seesTokens ? [tokens] : []),
  ];
}

function Owned({ name }: { name: string }): ReactNode {
  const query = usePagedQuery('holdings', { principal: name, of: 'owned-directly' });
  const empty = <EmptyState title={query.data?.limited ? 'Owns nothing that you can see' : 'Owns nothing'} />;
  return (
    <QueryState query={query} empty={empty}>
      {({ items, limited }) => (
        <div className="flex flex-col gap-3">
          <p className="text-muted">
            What it owns itself, and not through a group.{limited && ' Only what you can see is listed.'}
          </p>
          <Table
            fixed
            label="Owned objects"
            head={
              <>
                <Th>Object</Th>
                <Th className="w-1/3">Kind</Th>
              </>
            }
          >
            {items.map((object) => (
              <Tr key={inWords(object)}>
                <Td className="py-0">
                  <ObjectLink object={object} />
                </Td>
                <Td className="text-muted">{sentenceCase(object.kind)}</Td>
              </Tr>
            ))}
          </Table>
        </div>
      )}
    </QueryState>
  );
}
