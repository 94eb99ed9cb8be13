'use client';

import { Cable, Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { setSyncSchedule } from '@/app/actions/sync';
import { useAction } from '@/components/data/mutations';
import { useSignedIn } from '@/components/data/session';
import { Facts } from '@/components/objects/facts';
import { EmptyState } from '@/components/ui/empty-state';
import { Field, Select } from '@/components/ui/field';
import { counted } from '@/components/ui/format';
import { Notice } from '@/components/ui/notice';
import { Section } from '@/components/ui/page';
import { ProgressBar } from '@/components/ui/progress-bar';
import { QueryState } from '@/components/ui/query-state';
import { Time } from '@/components/ui/time';
import type { Progress } from '@/lib/connector/result';
import { progressInWords } from '@/lib/connector/result-words';
import type { SyncStatus } from '@/lib/connector/status';
import { LastSync } from './last-sync';
import { refusalToSync, SyncButton } from './sync-button';
import { isSyncing, useSyncStatus } from './use-sync-status';

const INTERVALS = [5, 15, 60, 240, 720, 0];
const CREDENTIALS = { token: 'A token', oauth: 'OAuth client credentials', none: 'None' };

function intervalInWords(minutes: number): string {
  if (minutes === 0) return 'Only when asked';
  if (minutes === 60) return 'Every hour';
  return `Every ${minutes % 60 === 0 ? counted(minutes / 60, 'hour') : counted(minutes, 'minute')}`;
}

export function Connection(): ReactNode {
  if (useSignedIn().accountAdmin) return <Status />;
  return (
    <EmptyState icon={Lock} title="For admins">
      Only an account admin may see and run the sync with a connected metastore.
    </EmptyState>
  );
}

function Status(): ReactNode {
  const query = useSyncStatus();
  return (
    <QueryState query={query}>
      {(status) => (status.settings || status.mirror ? <Connected status={status} /> : <Standalone />)}
    </QueryState>
  );
}

function Standalone(): ReactNode {
  return (
    <EmptyState icon={Cable} title="No metastore is connected">
      To mirror Databricks or an open-source Unity Catalog, whoever runs Grantline sets{' '}
      <code className="font-mono text-xs">GRANTLINE_UPSTREAM_URL</code> and{' '}
      <code className="font-mono text-xs">GRANTLINE_UPSTREAM_TOKEN</code> and restarts it.
    </EmptyState>
  );
}

function Connected({ status }: { status: SyncStatus }): ReactNode {
  const { settings, mirror, everyMinutes, nextAt, syncedAt, progress, last, gaps } = status;
  const schedule = useAction(setSyncSchedule, { toastError: true, success: 'Schedule saved' });
  const refusal = refusalToSync(status);
  const isBusy = isSyncing(status);
  return (
    <div className="flex flex-col gap-6">
      <Section title="Connected metastore" actions={<SyncButton variant="primary" status={status} />}>
        {refusal && <Notice tone="warn">{refusal}</Notice>}
        <Facts
          facts={[
            ['Address', settings?.url ?? mirror?.url],
            ['Metastore', mirror?.metastoreId ?? 'Known after the first sync'],
            ['Credential', CREDENTIALS[settings?.credential ?? 'none']],
            ['Changes', settings?.write ? 'Sent upstream' : 'Handed over as SQL, since writing is off'],
            ['Mirrored as of', syncedAt ? <Time at={syncedAt} /> : 'Never'],
            ['Next sync', isBusy ? 'Under way' : nextAt ? <Time at={nextAt} /> : 'None is planned'],
          ]}
        />
        <Field label="Schedule" className="w-56">
          <Select
            value={everyMinutes}
            onChange={(event) => schedule.mutate({ everyMinutes: Number(event.target.value) })}
          >
            {[...new Set([...INTERVALS, everyMinutes])].map((minutes) => (
              <option key={minutes} value={minutes}>
                {intervalInWords(minutes)}
              </option>
            ))}
          </Select>
        </Field>
      </Section>
      {isBusy ? <Running progress={progress} /> : last && <LastSync last={last} />}
      {gaps.length > 0 && (
        <Section
          title="What is not fully known"
          description="Answers about these parts say so. The first fifty that you can see are listed."
        >
          <ul className="divide-y rounded-lg border wrap-anywhere">
            {gaps.map(({ message }) => (
              <li key={message} className="px-3 py-1.5">
                {message}
              </li>
            ))}
          </ul>
        </Section>
      )}
    </div>
  );
}

function Running({ progress }: { progress: Progress | null }): ReactNode {
  const { read = 0, found = 0 } = progress ?? {};
  return (
    <Section title="Syncing">
      <div className="flex">
        <ProgressBar
          label="Objects read"
          value={progress?.phase === 'reading' && found > 0 ? read : undefined}
          max={found}
        />
      </div>
      <p role="status" className="text-muted tabular-nums">
        {progress ? progressInWords(progress) : 'About to begin'}
      </p>
    </Section>
  );
}
