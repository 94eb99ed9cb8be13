'use client';

import type { ReactNode } from 'react';
import { applyReview, endReview } from '@/app/actions/reviews';
import { Impact } from '@/components/access/impact';
import { useAction, useDetailSource, useDryRun } from '@/components/data/mutations';
import { Confirm, Dialog } from '@/components/ui/dialog';
import { counted, formatCount } from '@/components/ui/format';
import { Notice } from '@/components/ui/notice';
import { Prose } from '@/components/ui/prose';
import { QueryState } from '@/components/ui/query-state';
import type { Review } from '@/lib/reviews/summary';

interface Props {
  review: Review;
  onClose: () => void;
}

export function ApplyDialog({ review: { id }, onClose }: Props): ReactNode {
  const input = { id, dryRun: true };
  const preview = useDryRun('review', applyReview, input);
  const source = useDetailSource(applyReview, input);
  const save = useAction(applyReview, { success: 'Revokes applied', onSuccess: onClose });
  const digest = preview.data?.impact?.digest;
  return (
    <Confirm
      title={preview.data ? `Revoke ${counted(preview.data.changes, 'grant')}` : 'Apply revokes'}
      description="Every grant that is marked to revoke on the objects that you manage, as one change. Other grants stay."
      action="Revoke"
      busy={save.isPending}
      waiting={preview.isFetching}
      refusal={preview.error?.message ?? null}
      error={save.error}
      onConfirm={() => digest && save.mutate({ id, digest })}
      onClose={onClose}
    >
      <QueryState query={preview}>
        {({ grants, changes, impact }) => (
          <>
            <ul aria-label="Grants to revoke" className="divide-y rounded-md border wrap-anywhere *:px-2.5 *:py-1.5">
              {grants.map((grant, index) => (
                <li key={index}>
                  <Prose>{grant}</Prose>
                </li>
              ))}
              {changes > grants.length && (
                <li className="text-muted">and {formatCount(changes - grants.length)} more</li>
              )}
            </ul>
            {impact && <Impact preview={impact} source={source} />}
          </>
        )}
      </QueryState>
    </Confirm>
  );
}

export function CloseDialog({ review: { id, counts, refusals }, onClose }: Props): ReactNode {
  const save = useAction(endReview, { success: 'Review closed', onSuccess: onClose });
  return (
    <Dialog
      size="sm"
      title="Close this review"
      description="Its decisions can no longer be changed, and it cannot be opened again."
      error={save.error}
      onClose={onClose}
      submit={{
        label: 'Close review',
        busy: save.isPending,
        refusal: refusals.close,
        onSubmit: () => save.mutate({ id }),
      }}
    >
      {counts.pending > 0 ? (
        <Notice tone="warn">
          {counted(counts.pending, 'grant is', 'grants are')} undecided. They stay in force, and the evidence says that
          nobody reviewed them.
        </Notice>
      ) : null}
    </Dialog>
  );
}
