'use client';

import { type ReactElement, type ReactNode, useState } from 'react';
import { altersAccess } from '@/components/access/impact';
import { ImpactPreview } from '@/components/access/impact-preview';
import { type SaveInput, useImpactWait, usePreview, useRunCommands } from '@/components/data/mutations';
import { ReasonField } from '@/components/permissions/reason-field';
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
  /** Offers a field for the reason that the history keeps. */
  asksWhy?: boolean;
  danger?: boolean;
  refusal?: string | null;
  /** A toast. */
  success: string;
  /** In place of closing, once the change is saved. */
  onDone?: () => void;
}

/** A dialog whose button saves one change set. */
export function ChangeDialog(props: ChangeDialogProps): ReactNode {
  const { action, commands, impact, shownIn, asksWhy, danger, success, onDone, children, ...others } = props;
  const { refusal: ownRefusal, ...rest } = others;
  const [reason, setReason] = useState('');
  const run = useRunCommands({ success, shownIn, reason, onSuccess: onDone ?? rest.onClose });
  const wait = useImpactWait(impact ? commands : []);
  const { data: shown } = usePreview(impact === true && !danger ? commands : []);
  const harmless = shown && !altersAccess(shown) && shown.warnings.length === 0;
  const refusal = ownRefusal ?? wait.refusal;
  const preview = impact && commands.length > 0 && (impact === true ? <ImpactPreview commands={commands} /> : impact);
  const onSubmit = (): void => (commands.length > 0 ? run.mutate(commands) : rest.onClose());
  return (
    <Dialog
      {...rest}
      error={run.error}
      submit={{ label: action, onSubmit, busy: run.isPending, waiting: wait.waiting, harmless, refusal, danger }}
    >
      {(children || preview || asksWhy) && (
        <>
          {children}
          {preview}
          {asksWhy && <ReasonField value={reason} onChange={setReason} />}
        </>
      )}
    </Dialog>
  );
}
