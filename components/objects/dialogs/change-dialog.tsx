'use client';

import type { ReactElement, ReactNode } from 'react';
import { ImpactPreview } from '@/components/access/impact-preview';
import { type SaveInput, useImpactWait, useRunCommands } from '@/components/data/mutations';
import { Dialog, type DialogProps } from '@/components/ui/dialog';
import type { Command } from '@/lib/commands/schema';

export interface ChangeDialogProps extends Omit<DialogProps, 'submit' | 'error' | 'footer'> {
  /** The verb on the button. */
  action: string;
  commands: Command[];
  /** Shows who gains and who loses what, above the button. An element is shown in place of the usual preview. */
  impact?: boolean | ReactElement;
  /** The impact within one workspace, if that is shown too. */
  shownIn?: SaveInput['shownIn'];
  danger?: boolean;
  refusal?: string | null;
  /** A toast. */
  success: string;
  /** In place of closing, once the change is saved. */
  onDone?: () => void;
}

/** A dialog whose button saves one change set. */
export function ChangeDialog(props: ChangeDialogProps): ReactNode {
  const { action, commands, impact, shownIn, danger, refusal: ownRefusal, success, onDone, children, ...rest } = props;
  const run = useRunCommands({ success, shownIn, onSuccess: onDone ?? rest.onClose });
  const wait = useImpactWait(impact ? commands : []);
  const refusal = ownRefusal ?? wait.refusal;
  const preview = impact && commands.length > 0 && (impact === true ? <ImpactPreview commands={commands} /> : impact);
  const onSubmit = (): void => (commands.length > 0 ? run.mutate(commands) : rest.onClose());
  return (
    <Dialog
      {...rest}
      error={run.error}
      submit={{ label: action, onSubmit, busy: run.isPending || wait.busy, refusal, danger }}
    >
      {(children || preview) && (
        <>
          {children}
          {preview}
        </>
      )}
    </Dialog>
  );
}
