'use client';

import type { ReactNode } from 'react';
import { revertEntry } from '@/app/actions/revert';
import { Impact } from '@/components/access/impact';
import { useAction, useDetailSource, useDryRun } from '@/components/data/mutations';
import { useNavigate } from '@/components/data/workspace';
import { Dialog } from '@/components/ui/dialog';
import { counted } from '@/components/ui/format';
import { ErrorNotice, Notice } from '@/components/ui/notice';
import { Loading } from '@/components/ui/query-state';
import { ChangeList } from './change-list';

export function RevertDialog({ revision, onClose }: { revision: string; onClose: () => void }): ReactNode {
  const navigate = useNavigate();
  const preview = useDryRun('revert', revertEntry, { revision, dryRun: true });
  const source = useDetailSource(revertEntry, { revision, dryRun: true });
  // Not to the new entry, since a revert can take the sight of it from whoever made it.
  const save = useAction(revertEntry, {
    success: `Revision ${revision} reverted`,
    onSuccess: () => navigate('/activity', { replace: true }),
  });
  const plan = preview.error ? undefined : preview.data;
  const onSubmit = (): void =>
    save.mutate({ revision, digest: plan?.impact?.digest }, { onError: () => void preview.refetch() });
  return (
    <Dialog
      title={`Revert revision ${revision}`}
      description="It is undone by a new entry, made in your name and with your rights. The log keeps both."
      onClose={onClose}
      error={preview.error ? null : save.error}
      submit={{
        label: 'Revert',
        onSubmit,
        busy: save.isPending,
        waiting: !preview.error && (!plan || preview.isFetching),
        refusal: preview.error?.message ?? null,
        danger: Boolean(plan?.impact?.principalsLosing),
      }}
    >
      <ErrorNotice error={preview.error} />
      {preview.isPending && <Loading />}
      {plan?.impact && (
        <>
          <Impact preview={plan.impact} source={source} />
          {plan.notes.map((note) => (
            <Notice key={note}>{note}</Notice>
          ))}
          <div className="border-t pt-3">
            <p className="mb-1 text-muted">
              The new entry will hold {counted(plan.changes, 'change')}
              {plan.planned?.length === plan.changes ? ':' : ', among them:'}
            </p>
            <ChangeList changes={plan.planned ?? []} />
          </div>
        </>
      )}
    </Dialog>
  );
}
