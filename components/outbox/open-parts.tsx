'use client';

import type { ReactNode } from 'react';
import { isPast, useLens } from '@/components/data/lens';
import type { QueryInput } from '@/components/data/queries';
import { useSession } from '@/components/data/session';
import { Section } from '@/components/ui/page';
import { QueryState } from '@/components/ui/query-state';
import { PartList } from './part-list';
import { useParts } from './use-parts';

const TITLE = 'Waiting for the metastore';

/** What is decided about one object, change or request and is not in force yet. Nothing when there is none. */
export function OpenParts({ of, children }: { of: QueryInput<'outbox'>; children?: ReactNode }): ReactNode {
  const lens = useLens();
  const isAsked = useSession().upstream !== null && !isPast(lens);
  const query = useParts({ ...of, limit: 10 }, isAsked);
  if (!isAsked || !(query.isError || query.data?.items.length)) return null;
  return (
    <Section title={TITLE} description="Decided here, and not in force until the connected metastore has it.">
      <QueryState query={query}>{({ items }) => <PartList label={TITLE} parts={items} />}</QueryState>
      {children}
    </Section>
  );
}
