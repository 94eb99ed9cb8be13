'use client';

import { History, Lock, Minus, Pencil, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { plainRef } from '@/components/data/hrefs';
import { usePagedQuery } from '@/components/data/queries';
import { EmptyState } from '@/components/ui/empty-state';
import { counted } from '@/components/ui/format';
import { Notice } from '@/components/ui/notice';
import { QueryState } from '@/components/ui/query-state';
import { Time } from '@/components/ui/time';
import type { ObjectSummary } from '@/lib/catalog/object';
import type { DescribedChange } from '@/lib/history/describe';
import type { Entry as HistoryEntry } from '@/lib/history/entries';

const CHANGES_SHOWN = 6;
const EFFECT_ICONS = { added: Plus, removed: Minus, changed: Pencil };
const DOORS: Record<string, string> = {
  console: 'in the console',
  api: 'through the API',
  cli: 'from the command line',
};

export function HistoryTab({ object }: { object: ObjectSummary }): ReactNode {
  const query = usePagedQuery('history', plainRef(object), { enabled: object.canReadMetadata });
  if (!object.canReadMetadata) {
    return (
      <EmptyState icon={Lock} title="You may not see this history">
        It names other people’s grants, so it takes READ METADATA.
      </EmptyState>
    );
  }
  return (
    <div className="flex flex-col gap-3">
      {query.data?.limited && (
        <Notice>Changes to a catalog or schema above this are left out where you lack READ METADATA.</Notice>
      )}
      <QueryState query={query} empty={<EmptyState icon={History} title="No change is on record" />}>
        {({ items }) => (
          <ol aria-label="History" className="divide-y rounded-lg border">
            {items.map((entry) => (
              <Entry key={entry.revision} entry={entry} />
            ))}
          </ol>
        )}
      </QueryState>
    </div>
  );
}

function Entry({ entry: { revision, at, actor, door, reason, changes, more } }: { entry: HistoryEntry }): ReactNode {
  const folded = changes.slice(CHANGES_SHOWN);
  return (
    <li className="flex flex-col gap-1.5 px-3 py-2.5 wrap-anywhere">
      <div className="flex flex-wrap items-baseline justify-between gap-x-4">
        <p className="min-w-0 text-muted">
          <span className="font-medium text-ink">{actor ?? 'Set-up'}</span> {DOORS[door]}
          {reason && ` · ${reason}`}
        </p>
        <p className="text-xs text-faint tabular-nums">
          <Time at={at} /> · revision {revision}
        </p>
      </div>
      <Changes changes={changes.slice(0, CHANGES_SHOWN)} />
      {folded.length > 0 && (
        <details>
          <summary className="py-0.5 text-muted">{counted(folded.length + more, 'more change')}</summary>
          <Changes changes={folded} />
          {more > 0 && <p className="mt-1 text-muted">And {counted(more, 'other')}, not listed here.</p>}
        </details>
      )}
    </li>
  );
}

function Changes({ changes }: { changes: DescribedChange[] }): ReactNode {
  return (
    <ul className="flex flex-col gap-0.5">
      {changes.map(({ effect, sentence, expiresAt }, index) => {
        const Icon = EFFECT_ICONS[effect];
        return (
          <li key={index} className="flex gap-2">
            <Icon aria-hidden className="mt-0.75 size-3.5 text-faint" />
            <span className="min-w-0">
              {sentence}
              {expiresAt !== null && (
                <>
                  , until <Time at={expiresAt} />
                </>
              )}
            </span>
          </li>
        );
      })}
    </ul>
  );
}
