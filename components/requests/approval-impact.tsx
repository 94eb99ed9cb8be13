'use client';

import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { previewRequest } from '@/app/actions/requests';
import { Impact } from '@/components/access/impact';
import { useDetailSource, useDryRun } from '@/components/data/mutations';
import { QueryState } from '@/components/ui/query-state';
import type { Preview } from '@/lib/access/preview';

type Approval = { id: string; until?: number } | { ids: string[] };

export function useApprovalPreview(approval: Approval | null): UseQueryResult<Preview> {
  return useDryRun('approval', previewRequest, approval);
}

/** Who gains what once every part is approved. */
export function ApprovalImpact({ approval }: { approval: Approval }): ReactNode {
  const preview = useApprovalPreview(approval);
  const source = useDetailSource(previewRequest, approval);
  return (
    <div className="rounded-md border bg-canvas p-3">
      <QueryState query={preview}>{(data) => <Impact preview={data} source={source} />}</QueryState>
    </div>
  );
}
