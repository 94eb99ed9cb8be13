'use client';

import { useQueryClient, type UseQueryResult } from '@tanstack/react-query';
import { UserX } from 'lucide-react';
import type { ReactNode } from 'react';
import { offboardLeaver } from '@/app/actions/offboarding';
import { Impact } from '@/components/access/impact';
import { PREVIEW_KEY, useAction, useDetailSource } from '@/components/data/mutations';
import { outboxHref } from '@/components/outbox/hrefs';
import { type PickedPrincipal, PrincipalPicker } from '@/components/search/pickers';
import { Button } from '@/components/ui/button';
import { counted } from '@/components/ui/format';
import { Link } from '@/components/ui/link';
import { ErrorNotice, Notice } from '@/components/ui/notice';
import { QueryState } from '@/components/ui/query-state';
import type { Leaver } from '@/lib/offboarding/leaver';
import type { Offboarded } from '@/lib/offboarding/offboard';

interface ChangePanelProps {
  leaver: Leaver;
  input: { principal: string; newOwner?: string };
  /** Null until a new owner is picked. */
  preview: UseQueryResult<Offboarded> | null;
  /** Null when there is nothing to transfer. */
  picker: { value: PickedPrincipal[]; onChange: (value: PickedPrincipal[]) => void } | null;
}

export function ChangePanel({ leaver, input, preview, picker }: ChangePanelProps): ReactNode {
  const client = useQueryClient();
  const source = useDetailSource(offboardLeaver, { ...input, dryRun: true });
  // The page stays open, so its preview must follow the change too.
  const save = useAction(offboardLeaver, { onSuccess: () => void client.resetQueries({ queryKey: [PREVIEW_KEY] }) });
  const digest = preview?.data?.impact?.digest;
  const unready = preview ? preview.error?.message : 'Pick the new owner first.';
  return (
    <section aria-label="The change" className="flex flex-col gap-4 rounded-lg border bg-canvas p-4">
      <h2 className="font-semibold">The change</h2>
      {save.data?.leftToUpstream ? (
        <Notice tone="warn" role="status">
          The Grantline password, sessions and tokens of {leaver.name} have stopped.{' '}
          {save.data.waiting && (
            <>
              The transfers and revokes go through{' '}
              <Link href={outboxHref(save.data.waiting.id)} className="underline">
                the outbox
              </Link>
              .{' '}
            </>
          )}
          {upstreamsPart(save.data)}
        </Notice>
      ) : save.isSuccess ? (
        <Notice tone="ok" role="status">
          {leaver.name} is offboarded. Their sign-in and tokens have stopped.
        </Notice>
      ) : (
        <>
          {picker && <PrincipalPicker label="New owner" single {...picker} />}
          {preview ? (
            <QueryState query={preview}>
              {(plan) => (
                <>
                  <Steps leaver={leaver} plan={plan} newOwner={input.newOwner} />
                  {plan.impact && <Impact preview={plan.impact} source={source} />}
                </>
              )}
            </QueryState>
          ) : (
            <p className="text-muted">Pick who takes over what they own, to see the whole change and its impact.</p>
          )}
          <ErrorNotice error={save.error} />
          <Button
            variant="danger"
            icon={UserX}
            busy={save.isPending || preview?.isFetching}
            refusal={unready ?? (digest ? null : 'The impact is being worked out.')}
            onClick={() => digest && save.mutate({ ...input, digest })}
          >
            Offboard
          </Button>
        </>
      )}
    </section>
  );
}

function upstreamsPart({ leftToUpstream }: Offboarded): string | null {
  const { groups = 0, deactivate } = leftToUpstream ?? {};
  const steps = [
    ...(groups > 0 ? [`remove them from ${counted(groups, 'group')}`] : []),
    ...(deactivate ? ['deactivate them'] : []),
  ];
  if (steps.length === 0) return null;
  return `Only the connected metastore or its identity provider can ${steps.join(' and ')}. Until then they keep what their groups give, and single sign-on lets them back in.`;
}

function Steps({ leaver, plan, newOwner }: { leaver: Leaver; plan: Offboarded; newOwner?: string }): ReactNode {
  const { transferred, revoked, groupsLeft, tokensRevoked, staying, leftToUpstream } = plan;
  const steps = [
    transferred > 0 && `Transfer ${counted(transferred, 'object')} to ${newOwner}`,
    revoked > 0 && `Revoke ${counted(revoked, 'grant')}`,
    groupsLeft > 0 && `Remove them from ${counted(groupsLeft, 'group')}`,
    leaver.accountAdmin && 'Take away the account admin role',
    tokensRevoked > 0 && `Revoke ${counted(tokensRevoked, 'token')}`,
    leaver.kind === 'USER' && 'End their password, single sign-on, sessions and one-time links',
    'Cancel any open requests',
    leaver.active && !leftToUpstream && 'Deactivate them',
  ].filter((step) => step !== false);
  const left = staying.owned + staying.grants;
  return (
    <>
      <ol aria-label="Steps" className="flex list-decimal flex-col gap-1 pl-5 wrap-anywhere marker:text-faint">
        {steps.map((step) => (
          <li key={step}>{step}</li>
        ))}
      </ol>
      {upstreamsPart(plan) && <Notice tone="warn">{upstreamsPart(plan)}</Notice>}
      {left > 0 && (
        <Notice tone="warn">
          {counted(left, 'listed object or grant stays', 'listed objects and grants stay')} theirs.
        </Notice>
      )}
    </>
  );
}
