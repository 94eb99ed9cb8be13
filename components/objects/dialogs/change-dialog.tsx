'use client';

import type { ReactNode } from 'react';
import { ImpactPreview } from '@/components/access/impact-preview';
import { usePreview, useRunCommands } from '@/components/data/mutations';
import { Dialog, type DialogProps } from '@/components/ui/dialog';
import type { Command } from '@/lib/commands/schema';

export interface ChangeDialogProps extends Omit<DialogProps, 'submit' | 'error' | 'footer'> {
  /** The verb on the button. */
  action: string;
  commands: Command[];
  /** Shows who gains and who loses what, above the button. */
  impact?: boolean;
  danger?: boolean;
  refusal?: string | null;
  /** A toast. */
  success: string;
  /** In place of closing, once the change is saved. */
  onDone?: () => void;
}

/** A dialog whose button saves one change set. */
export function ChangeDialog(props: ChangeDialogProps): ReactNode {
  const { action, commands, impact, danger, refusal: ownRefusal, success, onDone, children, ...rest } = props;
  const run = useRunCommands({ success, onSuccess: onDone ?? rest.onClose });
  const { error: previewError } = usePreview(impact ? commands : []);
  const refusal = ownRefusal ?? previewError?.message;
  const preview = impact && commands.length > 0 && <ImpactPreview commands={commands} />;
  const onSubmit = (): void => (commands.length > 0 ? run.mutate(commands) : rest.onClose());
  return (
    <Dialog {...rest} error={run.error} submit={{ label: action, onSubmit, busy: run.isPending, refusal, danger }}>
      {(children || preview) && (
        <>
          {children}
          {preview}
        </>
      )}
    </Dialog>
  );
}
