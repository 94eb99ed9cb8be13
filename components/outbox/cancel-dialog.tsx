'use client';

import type { ReactNode } from 'react';
import { cancelChange } from '@/app/actions/outbox';
import { useAction } from '@/components/data/mutations';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { counted } from '@/components/ui/format';
import { toast } from '@/components/ui/toast';
import type { OutboxPart } from '@/lib/connector/push/list';

const OUTCOMES: Record<OutboxPart['action'], string> = {
  grant: 'Nobody gets this access.',
  revoke: 'The access stays in place.',
  transfer: 'The owner stays as it is.',
};
const OUTCOME_OF_ALL =
  'A cancelled grant gives nobody access, and a cancelled revoke leaves the access in place. What has landed stays.';

interface CancelDialogProps {
  change: string;
  /** Without it, all the open parts. */
  part?: OutboxPart;
  onClose: () => void;
}

/** It has buttons of its own, since the usual Cancel would mean the opposite here. */
export function CancelDialog({ change, part, onClose }: CancelDialogProps): ReactNode {
  const cancel = useAction(cancelChange, {
    onSuccess({ parts }) {
      toast.success(`${counted(parts, 'part')} cancelled`);
      onClose();
    },
  });
  const them = part ? 'it' : 'them';
  return (
    <Dialog
      size="sm"
      title={part ? `Cancel: ${part.sentence}` : 'Cancel the open parts'}
      description={`${part ? OUTCOMES[part.action] : OUTCOME_OF_ALL} SQL that has already been run is not undone.`}
      error={cancel.error}
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Keep {them}</Button>
          <Button
            variant="danger"
            refusal={null}
            busy={cancel.isPending}
            onClick={() => cancel.mutate({ change, part: part?.id })}
          >
            Cancel {them}
          </Button>
        </>
      }
    />
  );
}
