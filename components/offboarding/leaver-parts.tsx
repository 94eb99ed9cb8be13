'use client';

import { KeyRound, Tag, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { requestHref } from '@/components/activity/hrefs';
import { usePagedQuery } from '@/components/data/queries';
import { PrincipalLink } from '@/components/principals/principal-link';
import { Badge } from '@/components/ui/chip';
import { formatCount, sentenceCase } from '@/components/ui/format';
import { Link } from '@/components/ui/link';
import { ObjectLink } from '@/components/ui/names';
import { Section } from '@/components/ui/page';
import { QueryState } from '@/components/ui/query-state';
import { inWords } from '@/lib/evaluator/names';
import type { LeaverItem, LeaverPart } from '@/lib/offboarding/leaver';

const PAGE_SIZE = 10;

const TITLES: Record<LeaverPart, string> = {
  owned: 'Owned objects',
  dependants: 'Dependent views, routines and shares',
  grants: 'Direct grants',
  groups: 'Groups',
  tokens: 'Tokens',
  requests: 'Open requests',
};

interface Props {
  name: string;
  newOwner: string | undefined;
  /** What the previewed change would break, in words. */
  broken: readonly string[];
}

export function LeaverParts(props: Props): ReactNode {
  return (
    <div className="flex flex-col gap-5">
      {(Object.keys(TITLES) as LeaverPart[]).map((part) => (
        <Part key={part} part={part} {...props} />
      ))}
    </div>
  );
}

function Part({ part, name, newOwner, broken }: Props & { part: LeaverPart }): ReactNode {
  const input = { name, part, newOwner: part === 'owned' ? newOwner : undefined, limit: PAGE_SIZE };
  const query = usePagedQuery('leaver', input, { keepPrevious: true });
  const { total, limited } = query.data ?? {};
  const title = (
    <span className="flex items-center gap-2">
      {TITLES[part]} {total ? <Badge>{formatCount(total)}</Badge> : null}
    </span>
  );
  const mayHide = limited && part !== 'groups' && part !== 'tokens';
  return (
    <Section title={title}>
      <QueryState
        query={query}
        empty={<p className="-mt-1 text-muted">{mayHide ? 'None that you can see' : 'None'}</p>}
      >
        {({ items }) => (
          <ul aria-label={TITLES[part]} className="divide-y rounded-lg border">
            {items.map((item) => (
              <li key={item.key} className="px-3 py-1.5">
                <div className="flex min-h-6 items-center gap-2">
                  <Subject item={item} />
                  {part === 'dependants' && broken.includes(inWords(item.subject)) && (
                    <Badge tone="danger">Would break</Badge>
                  )}
                  <Detail part={part} item={item} />
                </div>
                {item.stays && (
                  <p className="flex gap-1 pb-0.5 text-xs wrap-anywhere text-warn">
                    <TriangleAlert aria-hidden className="mt-0.5 size-3" />
                    This stays. {item.stays}
                  </p>
                )}
              </li>
            ))}
          </ul>
        )}
      </QueryState>
    </Section>
  );
}

function Subject({ item: { subject, requestId } }: { item: LeaverItem }): ReactNode {
  if (requestId) {
    return (
      <Link href={requestHref(requestId)} className="min-w-0 truncate py-0.5 hover:text-accent hover:underline">
        {subject.name}
      </Link>
    );
  }
  if (subject.kind === 'GROUP') return <PrincipalLink principal={subject} />;
  if (subject.kind !== 'TOKEN' && subject.kind !== 'GOVERNED TAG') return <ObjectLink object={subject} />;
  const Icon = subject.kind === 'TOKEN' ? KeyRound : Tag;
  return (
    <span className="flex min-w-0 items-center gap-1.5">
      <Icon aria-hidden className="text-faint" />
      <span className="truncate">{subject.name || 'Without a label'}</span>
    </span>
  );
}

function Detail({ part, item: { subject, detail } }: { part: LeaverPart; item: LeaverItem }): ReactNode {
  const text = part === 'owned' ? sentenceCase(subject.kind) : detail;
  const look = part === 'grants' ? 'font-mono text-2xs font-medium' : 'text-xs text-muted';
  return (
    <span title={text ?? undefined} className={`ml-auto max-w-1/2 shrink-0 truncate ${look}`}>
      {text}
    </span>
  );
}
