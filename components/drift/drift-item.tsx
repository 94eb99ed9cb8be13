'use client';

import { Check, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { acceptDrift } from '@/app/actions/sync';
import { altersAccess, ImpactCounts } from '@/components/access/impact';
import { ChangeList } from '@/components/activity/change-list';
import { entryHref } from '@/components/activity/hrefs';
import { useAction } from '@/components/data/mutations';
import { useConsoleQuery } from '@/components/data/queries';
import { Button } from '@/components/ui/button';
import { Badge } from '@/components/ui/chip';
import { counted, sentenceCase } from '@/components/ui/format';
import { Link } from '@/components/ui/link';
import { QueryState } from '@/components/ui/query-state';
import { Time } from '@/components/ui/time';
import type { DriftView } from '@/lib/connector/drift/list';

export function DriftItem({ drift, onRevert }: { drift: DriftView; onRevert: () => void }): ReactNode {
  const { id, revision, since, until, status, decision, changes, inForce, refusalToAccept, refusalToRevert } = drift;
  const accept = useAction(acceptDrift, { success: 'Drift accepted', toastError: true });
  const isOpen = status === 'open' || status === 'reverting';
  return (
    <li className="flex flex-wrap items-start gap-x-4 gap-y-2 px-3 py-2.5">
      <div className="flex min-w-56 flex-1 flex-col gap-1.5">
        <ChangeList changes={changes} />
        {inForce && <Impact id={id} />}
        {!inForce && status !== 'reverted' && <p className="text-muted">Later changes have undone it.</p>}
        <p className="text-xs text-muted">
          Between <Time at={since} /> and <Time at={until} /> ·{' '}
          <Link href={entryHref(revision)} className="link">
            Revision {revision}
          </Link>
          {decision && !isOpen && (
            <>
              {' '}
              · {sentenceCase(status)} by {decision.by} on <Time at={decision.at} />
            </>
          )}
        </p>
      </div>
      {isOpen && (
        <div className="flex items-center gap-2">
          {status === 'reverting' && <Badge tone="warn">Revert asked for</Badge>}
          <Button
            size="sm"
            icon={Check}
            refusal={refusalToAccept}
            busy={accept.isPending}
            onClick={() => accept.mutate({ ids: [id] })}
          >
            Accept
          </Button>
          <Button size="sm" icon={Undo2} refusal={refusalToRevert} onClick={onRevert}>
            Revert
          </Button>
        </div>
      )}
    </li>
  );
}

function Impact({ id }: { id: number }): ReactNode {
  return (
    <QueryState query={useConsoleQuery('driftImpact', { id })}>
      {(survey) => (
        <>
          <ImpactCounts survey={survey} tense="past" />
          <p className="text-xs text-muted">
            {altersAccess(survey) ? `On ${counted(survey.objectsAffected, 'object')}` : 'Nobody gained or lost access'}
            {survey.limited && ', counting only the objects whose grants you may see'}
          </p>
        </>
      )}
    </QueryState>
  );
}
