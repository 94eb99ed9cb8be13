'use client';

import { CircleAlert, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { restore } from '@/app/actions/findings';
import { Warnings } from '@/components/access/impact';
import { useAction } from '@/components/data/mutations';
import { useDialog } from '@/components/data/url-state';
import { Button } from '@/components/ui/button';
import { Badge } from '@/components/ui/chip';
import { sentenceCase } from '@/components/ui/format';
import { ObjectLink } from '@/components/ui/names';
import { Notice } from '@/components/ui/notice';
import { Prose } from '@/components/ui/prose';
import { Time } from '@/components/ui/time';
import { FINDING_TITLES } from '@/lib/evaluator/findings/types';
import type { FindingView } from '@/lib/findings/view';
import { DismissDialog } from './dismiss-dialog';
import { FixDialog } from './fix-dialog';

const SEVERITY_LOOKS = {
  high: { tone: 'danger', Icon: CircleAlert },
  medium: { tone: 'warn', Icon: TriangleAlert },
  low: { tone: 'neutral', Icon: Info },
} as const;

export function FindingList({ findings }: { findings: readonly FindingView[] }): ReactNode {
  const fixing = useDialog('fix');
  const dismissing = useDialog('dismiss');
  const chosen = findings.find(({ key }) => key === fixing.subject);
  return (
    <>
      <ul aria-label="Findings" className="divide-y rounded-lg border">
        {findings.map((finding) => (
          <FindingRow key={finding.key} finding={finding} onFix={fixing.open} onDismiss={dismissing.open} />
        ))}
      </ul>
      {chosen && fixing.isOpen && <FixDialog finding={chosen} onClose={fixing.close} />}
      {chosen && dismissing.isOpen && <DismissDialog finding={chosen} onClose={dismissing.close} />}
    </>
  );
}

interface RowProps {
  finding: FindingView;
  onFix: (key: string) => void;
  onDismiss: (key: string) => void;
}

function FindingRow({ finding, onFix, onDismiss }: RowProps): ReactNode {
  const { key, type, severity, status, object, reason, caveats, fixes, dismissal, refusalToDismiss } = finding;
  const { tone, Icon } = SEVERITY_LOOKS[severity];
  const reopen = useAction(restore, { success: 'Finding restored', toastError: true });
  const refusalToFix = fixes.every(({ refusal }) => refusal) ? fixes[0]?.refusal : null;
  return (
    <li className="flex items-start gap-4 px-4 py-3">
      <div className="flex min-w-0 flex-1 flex-col gap-1">
        <div className="flex flex-wrap items-center gap-x-2.5">
          <Badge tone={tone}>
            <Icon aria-hidden className="size-3" />
            {sentenceCase(severity)}
          </Badge>
          <h2 className="font-medium">{FINDING_TITLES[type]}</h2>
          <ObjectLink object={object} tab={type.startsWith('broken') ? undefined : 'permissions'} />
        </div>
        <p className="max-w-3xl wrap-anywhere text-muted">
          <Prose>{reason}</Prose>
        </p>
        <Warnings warnings={caveats} />
        {dismissal && (
          <Notice tone={status === 'open' ? 'warn' : 'neutral'} className="mt-1">
            {status === 'open' ? `Worse since ${dismissal.by} dismissed it` : `Dismissed by ${dismissal.by}`} on{' '}
            <Time at={dismissal.at} />: <q>{dismissal.reason}</q>
          </Notice>
        )}
      </div>
      <div className="flex gap-1.5">
        {status === 'open' ? (
          <Button size="sm" variant="ghost" refusal={refusalToDismiss} onClick={() => onDismiss(key)}>
            Dismiss
          </Button>
        ) : (
          <Button
            size="sm"
            variant="ghost"
            refusal={refusalToDismiss}
            busy={reopen.isPending}
            onClick={() => reopen.mutate({ key })}
          >
            Restore
          </Button>
        )}
        <Button size="sm" refusal={refusalToFix} onClick={() => onFix(key)}>
          Review fix
        </Button>
      </div>
    </li>
  );
}
