'use client';

import type { ReactNode } from 'react';
import { Warnings } from '@/components/access/impact';
import { useWorkspace } from '@/components/data/workspace';
import { Notice } from '@/components/ui/notice';
import type { Caveat } from '@/lib/evaluator/caveats';

interface QualifiersProps {
  query: { data?: { limited: boolean; caveats?: Caveat[] }; error: Error | null };
}

/** What a list leaves out and what it rests on. It stands above the list, since it matters most when that is empty. */
export function Qualifiers({ query: { data, error } }: QualifiersProps): ReactNode {
  const workspace = useWorkspace();
  if (!data || error) return null;
  return (
    <>
      {data.limited && (
        <Notice>
          Your view is limited to the objects that you may ask this about{workspace && ` from workspace ${workspace}`}.
          There may be more.
        </Notice>
      )}
      <Warnings warnings={data.caveats ?? []} />
    </>
  );
}
