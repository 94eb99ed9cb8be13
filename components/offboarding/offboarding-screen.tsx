'use client';

import { Lock, UserX } from 'lucide-react';
import { useSearchParams } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { offboardLeaver } from '@/app/actions/offboarding';
import { Warnings } from '@/components/access/impact';
import { useDryRun } from '@/components/data/mutations';
import { useConsoleQuery } from '@/components/data/queries';
import { useSession } from '@/components/data/session';
import { useNavigate } from '@/components/data/workspace';
import { principalHref } from '@/components/principals/principal-href';
import { type PickedPrincipal, PrincipalByName } from '@/components/search/pickers';
import { BackLink } from '@/components/ui/back-link';
import { Badge } from '@/components/ui/chip';
import { EmptyState } from '@/components/ui/empty-state';
import { sentenceCase } from '@/components/ui/format';
import { Notice } from '@/components/ui/notice';
import { Page, PageHeader } from '@/components/ui/page';
import { QueryState } from '@/components/ui/query-state';
import type { Leaver } from '@/lib/offboarding/leaver';
import { ChangePanel } from './change-panel';
import { LeaverParts } from './leaver-parts';
import { offboardHref } from './offboard-href';
import { LeaverVerdict } from './verdict';

export function OffboardingScreen(): ReactNode {
  const name = useSearchParams().get('principal') ?? '';
  const { accountAdmin } = useSession();
  const query = useConsoleQuery('leaver', { name, part: 'owned', limit: 1 }, { enabled: accountAdmin && name !== '' });
  if (!accountAdmin) {
    return (
      <Page>
        <PageHeader title="Offboarding" />
        <EmptyState icon={Lock} title="For admins">
          Only an account admin may offboard someone.
        </EmptyState>
      </Page>
    );
  }
  if (name === '') return <PickLeaver />;
  const leaver = query.isError ? undefined : query.data;
  return (
    <Page>
      <BackLink href={principalHref(name)}>{name}</BackLink>
      <PageHeader
        title={`Offboard ${leaver?.name ?? name}`}
        description={
          leaver && (
            <div className="flex items-center gap-2">
              {sentenceCase(leaver.kind)}
              {leaver.accountAdmin && <Badge tone="accent">Account admin</Badge>}
              {!leaver.active && <Badge>Deactivated</Badge>}
            </div>
          )
        }
      />
      <QueryState query={query}>{(found) => <Offboarding key={found.name} leaver={found} />}</QueryState>
    </Page>
  );
}

function PickLeaver(): ReactNode {
  const navigate = useNavigate();
  return (
    <Page>
      <BackLink href="/principals">Principals</BackLink>
      <PageHeader title="Offboarding" />
      <div className="max-w-md">
        <PrincipalByName
          label="Who is leaving?"
          placeholder="A user or service principal"
          name={null}
          onChange={(picked) => picked && navigate(offboardHref(picked))}
        />
      </div>
      <EmptyState icon={UserX} title="Pick someone">
        You see what they own and hold before anything changes. For someone who has left, you see what is still theirs.
      </EmptyState>
    </Page>
  );
}

/** `leaver` is the answer about what they own. */
function Offboarding({ leaver }: { leaver: Leaver }): ReactNode {
  const [picked, setPicked] = useState<PickedPrincipal[]>([]);
  const needsOwner = leaver.total > leaver.staying;
  const input = { principal: leaver.name, newOwner: needsOwner ? picked[0]?.name : undefined };
  const isReady = !needsOwner || input.newOwner !== undefined;
  const preview = useDryRun('offboard', offboardLeaver, isReady ? { ...input, dryRun: true } : null);
  return (
    <>
      {!leaver.active && <LeaverVerdict leaver={leaver} />}
      <Warnings warnings={leaver.caveats} />
      {leaver.limited && (
        <Notice tone="warn">
          You are not the metastore admin, so they may own or hold more than you can see or change here. That stays
          theirs, and unusable while they are deactivated, though a view or share of theirs may stop working. The
          metastore admin can finish on this page if it is also an account admin.
        </Notice>
      )}
      <div className="grid items-start gap-6 lg:grid-cols-[minmax(0,1fr)_minmax(0,26rem)]">
        <LeaverParts
          name={leaver.name}
          newOwner={preview.isSuccess ? input.newOwner : undefined}
          broken={preview.data?.impact?.broken ?? []}
        />
        <ChangePanel
          leaver={leaver}
          input={input}
          preview={isReady ? preview : null}
          picker={needsOwner ? { value: picked, onChange: setPicked } : null}
        />
      </div>
    </>
  );
}
