'use client';

import type { ReactNode } from 'react';
import { requestSync } from '@/app/actions/sync';
import { Warnings } from '@/components/access/impact';
import { entryHref } from '@/components/activity/hrefs';
import { useAction } from '@/components/data/mutations';
import { useDialog } from '@/components/data/url-state';
import { Disagreements } from '@/components/drift/disagreements';
import { Facts } from '@/components/objects/facts';
import { Button } from '@/components/ui/button';
import { Badge, type Tone } from '@/components/ui/chip';
import { Confirm } from '@/components/ui/dialog';
import { counted, formatCount } from '@/components/ui/format';
import { Link } from '@/components/ui/link';
import { Notice } from '@/components/ui/notice';
import { Section } from '@/components/ui/page';
import { Time } from '@/components/ui/time';
import type { ShownResult } from '@/lib/connector/status';

const OUTCOMES: Record<ShownResult['status'], [Tone, string]> = {
  ok: ['ok', 'Succeeded'],
  partial: ['warn', 'Some calls failed'],
  failed: ['danger', 'Failed'],
  refused: ['warn', 'Needs your decision'],
};

export function LastSync({ last }: { last: ShownResult }): ReactNode {
  const { status, startedAt, finishedAt, error, problems, disagreements } = last;
  const [tone, outcome] = OUTCOMES[status];
  const isSaved = status === 'ok' || status === 'partial';
  return (
    <Section title="Last sync">
      <Facts
        facts={[
          [
            'Outcome',
            <Badge key="outcome" tone={tone}>
              {outcome}
            </Badge>,
          ],
          ['Began', <Time key="began" at={startedAt} />],
          ['Took', counted(Math.ceil((finishedAt - startedAt) / 1000), 'second')],
          ...(isSaved ? factsOf(last) : []),
        ]}
      />
      {error && <Notice tone={status === 'failed' ? 'danger' : 'warn'}>{error}</Notice>}
      {status === 'refused' && <Replace error={error} />}
      <Warnings warnings={problems.map((message) => ({ message }))} />
      <Disagreements disagreements={disagreements} />
    </Section>
  );
}

function factsOf(last: ShownResult): [string, ReactNode][] {
  const { objects, requests, changes, revision, drift, settled, checked, disagreementCount, dialect } = last;
  const link = (href: string, text: string): ReactNode => (
    <Link href={href} className="text-accent underline underline-offset-3">
      {text}
    </Link>
  );
  const differing = disagreementCount === 0 ? 'all agree' : `${formatCount(disagreementCount)} in disagreement`;
  const sample =
    dialect === 'open-source'
      ? 'None, since the open-source server has no effective permissions'
      : `${counted(checked, 'answer')} compared with upstream${checked > 0 ? `, ${differing}` : ''}`;
  return [
    ['Read', `${counted(objects, 'object')} in ${counted(requests, 'request')}`],
    ['Changed', revision ? link(entryHref(revision), counted(changes, 'fact')) : 'Nothing'],
    ['Drift', drift > 0 ? link('/drift', `${counted(drift, 'change')} of access`) : 'None'],
    ['Settled', settled > 0 ? counted(settled, 'waiting change') : 'Nothing'],
    ['Sample check', sample],
  ];
}

function Replace({ error }: { error?: string }): ReactNode {
  const dialog = useDialog('replace');
  const replace = useAction(requestSync, { onSuccess: dialog.close });
  return (
    <div>
      <Button onClick={() => dialog.open()}>Replace with upstream</Button>
      {dialog.isOpen && (
        <Confirm
          title="Replace what this installation holds"
          action="Replace"
          onConfirm={() => replace.mutate({ replace: true })}
          busy={replace.isPending}
          error={replace.error}
          onClose={dialog.close}
        >
          <p>{error}</p>
          <p>
            The log keeps the history of all that goes. <code className="font-mono text-xs">grantline sync</code> lists
            each loss, and <code className="font-mono text-xs">grantline backup</code> keeps a way back.
          </p>
        </Confirm>
      )}
    </div>
  );
}
