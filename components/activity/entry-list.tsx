'use client';

import { type ReactNode, useState } from 'react';
import { formatCount } from '@/components/ui/format';
import { Link } from '@/components/ui/link';
import { Time } from '@/components/ui/time';
import type { Door } from '@/lib/commands/metastore';
import { DOOR_NAMES } from '@/lib/history/doors';
import type { Entry, EntryHeader } from '@/lib/history/entries';
import { ChangeList } from './change-list';
import { entryHref, requestHref } from './hrefs';

const CHANGES_SHOWN = 4;
const MORE = 'ml-5.5 w-fit py-0.5 text-accent hover:underline';
const DOORS: Record<string, string> = {
  console: 'in the console',
  api: 'through the API',
  cli: 'from the command line',
};

export function EntryList({ label, entries }: { label: string; entries: Entry[] }): ReactNode {
  return (
    <ol aria-label={label} className="divide-y rounded-lg border">
      {entries.map((entry) => (
        <EntryRow key={entry.revision} entry={entry} />
      ))}
    </ol>
  );
}

function EntryRow({ entry }: { entry: Entry }): ReactNode {
  const { revision, at, changes, more, partial } = entry;
  const [isOpen, setOpen] = useState(changes.length <= CHANGES_SHOWN + 1);
  const rest = (count: number): string => `${partial ? 'at least ' : ''}${formatCount(count)} more`;
  return (
    <li className="flex flex-col gap-0.5 px-3 py-2.5">
      <div className="flex items-baseline justify-between gap-4">
        <Byline entry={entry} />
        <p className="flex shrink-0 items-baseline gap-3 text-xs text-muted tabular-nums">
          <Time at={at} />
          <Link href={entryHref(revision)} className="link py-1">
            Revision {revision}
          </Link>
        </p>
      </div>
      <ChangeList changes={isOpen ? changes : changes.slice(0, CHANGES_SHOWN)} />
      {isOpen && more > 0 && (
        <Link href={entryHref(revision)} className={MORE}>
          Open the revision for {rest(more)}
        </Link>
      )}
      {changes.length > CHANGES_SHOWN + 1 && (
        <button type="button" aria-expanded={isOpen} className={MORE} onClick={() => setOpen(!isOpen)}>
          {isOpen ? 'Show fewer' : `And ${rest(changes.length - CHANGES_SHOWN + more)}`}
        </button>
      )}
    </li>
  );
}

/** Who, through which door, and why. */
export function Byline({ entry: { actor, door, reason, requestId } }: { entry: EntryHeader }): ReactNode {
  return (
    <p className="min-w-0 text-muted wrap-anywhere">
      <span className="font-medium text-ink">{actor ?? DOOR_NAMES[door as Door]}</span> {DOORS[door]}
      {reason && ` · ${reason}`}
      {requestId && (
        <>
          {' '}
          <span className="whitespace-nowrap">
            ·{' '}
            <Link href={requestHref(requestId)} className="link">
              See the request
            </Link>
          </span>
        </>
      )}
    </p>
  );
}
