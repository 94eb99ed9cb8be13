'use client';

import { useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { dismiss } from '@/app/actions/findings';
import { useAction } from '@/components/data/mutations';
import { Dialog } from '@/components/ui/dialog';
import { Field, Textarea } from '@/components/ui/field';
import type { FindingView } from '@/lib/findings/view';

export function DismissDialog({ finding, onClose }: { finding: FindingView; onClose: () => void }): ReactNode {
  const [reason, setReason] = useState('');
  const client = useQueryClient();
  const save = useAction(dismiss, { success: 'Finding dismissed', onSuccess: onClose });
  // It may have been refused for having changed.
  const onError = (): void => void client.invalidateQueries({ queryKey: ['findings'] });
  return (
    <Dialog
      title="Dismiss this finding"
      description={finding.reason}
      onClose={onClose}
      error={save.error}
      submit={{
        label: 'Dismiss',
        busy: save.isPending,
        refusal: finding.refusalToDismiss ?? (reason.trim() ? null : 'Say why it is acceptable.'),
        onSubmit: () => save.mutate({ key: finding.key, reason, seen: finding.reason }, { onError }),
      }}
    >
      <Field
        label="Why is it acceptable?"
        hint="Everyone who sees the finding sees this, with your name. It comes back if it becomes worse."
      >
        <Textarea required maxLength={1000} value={reason} onChange={(event) => setReason(event.target.value)} />
      </Field>
    </Dialog>
  );
}
