'use client';

import type { ReactNode } from 'react';
import { revertDrift } from '@/app/actions/sync';
import { Impact } from '@/components/access/impact';
import { useAction, useDetailSource, useDryRun } from '@/components/data/mutations';
import { Dialog } from '@/components/ui/dialog';
import { QueryState } from '@/components/ui/query-state';

export function RevertDriftDialog({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const dryRun = { id, dryRun: true };
  const preview = useDryRun('drift', revertDrift, dryRun);
  const source = useDetailSource(revertDrift, dryRun);
  const save = useAction(revertDrift, { success: 'Drift reverted', onSuccess: onClose });
  const impact = preview.error || preview.isFetching ? undefined : preview.data?.impact;
  return (
    <Dialog
      title="Revert this drift"
      description="It is undone upstream, in your name, and stays on this list until that is seen."
      onClose={onClose}
      error={save.error}
      submit={{
        label: 'Revert',
        onSubmit: () => save.mutate({ id, digest: impact?.digest }),
        busy: save.isPending,
        waiting: !impact && !preview.error,
        refusal: preview.error?.message ?? null,
        danger: Boolean(impact?.principalsLosing),
      }}
    >
      <QueryState query={preview}>
        {(plan) => plan.impact && <Impact preview={plan.impact} source={source} />}
      </QueryState>
    </Dialog>
  );
}
