'use client';

import { Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import { plainRef } from '@/components/data/hrefs';
import { useConsoleQuery } from '@/components/data/queries';
import { useDialog } from '@/components/data/url-state';
import { Button } from '@/components/ui/button';
import { counted } from '@/components/ui/format';
import { ObjectLink } from '@/components/ui/names';
import { Section } from '@/components/ui/page';
import { QueryState } from '@/components/ui/query-state';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import type { RequestPolicy } from '@/lib/commands/details';
import type { ObjectRef } from '@/lib/evaluator/names';
import type { PolicyView } from '@/lib/requests/policy';
import { PolicyDialog } from './policy-dialog';

type Level = PolicyView['levels'][number];

export function PolicyTab({ object }: { object: ObjectRef }): ReactNode {
  const query = useConsoleQuery('requestPolicy', plainRef(object));
  const dialog = useDialog('policy');
  return (
    <QueryState query={query}>
      {(view) => (
        <Section
          title="What holds for requests"
          description="A policy holds for all that lies below it. It does not limit what a manager grants directly."
          actions={
            <Button icon={Pencil} refusal={view.refusal} onClick={() => dialog.open()}>
              Edit policy
            </Button>
          }
        >
          <Settings view={view} />
          {dialog.isOpen && <PolicyDialog object={plainRef(object)} view={view} onClose={dialog.close} />}
        </Section>
      )}
    </QueryState>
  );
}

function Settings({ view: { limits, levels, destinations } }: { view: PolicyView }): ReactNode {
  const { maxDays, twoApprovers } = limits;
  // The highest level that sets a limit is the one that would have to change to loosen it.
  const setBy = (test: (policy: RequestPolicy) => boolean): ReactNode => (
    <Source level={levels.findLast(({ policy }) => test(policy))} />
  );
  const rows: [string, ReactNode, ReactNode][] = [
    [
      'Longest duration',
      maxDays === null ? 'No limit' : counted(maxDays, 'day'),
      maxDays !== null && setBy((policy) => policy.maxDays === maxDays),
    ],
    [
      'Approvers',
      twoApprovers ? 'Two different people for each part' : 'One for each part',
      twoApprovers && setBy((policy) => policy.twoApprovers),
    ],
    [
      'Also told',
      destinations === 'hidden' ? (
        'Not shown to you'
      ) : destinations ? (
        <Destinations {...destinations} />
      ) : (
        'Nobody else'
      ),
      destinations && <Source level={destinations === 'hidden' ? undefined : destinations} />,
    ],
  ];
  return (
    <Table
      fixed
      label="Request policy"
      head={
        <>
          <Th className="w-1/4">Setting</Th>
          <Th>Value</Th>
          <Th className="w-1/3">Set on</Th>
        </>
      }
    >
      {rows.map(([setting, value, source]) => (
        <Tr key={setting}>
          <Td className="font-medium">{setting}</Td>
          <Td className="wrap-anywhere">{value}</Td>
          <Td className="text-muted">{source || 'Not set'}</Td>
        </Tr>
      ))}
    </Table>
  );
}

function Source({ level }: { level: Level | undefined }): ReactNode {
  if (!level) return 'A level whose policy you may not read';
  if (!level.inherited) return 'Here';
  return (
    <span className="flex items-center gap-1.5 whitespace-nowrap">
      Inherited from <ObjectLink object={level.on} tab="policy" />
    </span>
  );
}

function Destinations({ policy: { emails, webhooks } }: Level): ReactNode {
  const registered = useConsoleQuery('webhooks', {}, { enabled: webhooks.length > 0 }).data?.items;
  const names = webhooks.map((id) => {
    const name = registered?.find((webhook) => webhook.id === id)?.name;
    return name ? `webhook ${name}` : registered ? 'a webhook that was removed' : 'a webhook';
  });
  return [...emails, ...names].join(', ');
}
