'use client';

import { type ReactNode, useState } from 'react';
import { ImpactPreview } from '@/components/access/impact-preview';
import type { ObjectDialogProps } from '@/components/catalog/object-dialog';
import { plainRef } from '@/components/data/hrefs';
import { useImpactWait, useRunCommands } from '@/components/data/mutations';
import { type PickedPrincipal, PrincipalPicker } from '@/components/search/pickers';
import { Dialog } from '@/components/ui/dialog';
import { sentenceCase } from '@/components/ui/format';
import { Notice } from '@/components/ui/notice';
import type { Command } from '@/lib/commands/schema';
import { inWords } from '@/lib/evaluator/names';
import { ReasonField } from './reason-field';

export function OwnerDialog({ object, onClose }: ObjectDialogProps): ReactNode {
  const role = object.kind === 'METASTORE' ? 'admin' : 'owner';
  const [picked, setPicked] = useState<PickedPrincipal[]>([]);
  const commands = picked.map(({ name }): Command => ({ type: 'setOwner', object: plainRef(object), owner: name }));
  const [reason, setReason] = useState('');
  const save = useRunCommands({ reason, success: `${sentenceCase(role)} changed`, onSuccess: onClose });
  const wait = useImpactWait(commands);
  return (
    <Dialog
      title={`Change the ${role} of ${inWords(object)}`}
      description={object.owner ? `It is ${object.owner.name} now.` : `No ${role} is known now.`}
      onClose={onClose}
      error={save.error}
      submit={{
        label: `Change ${role}`,
        onSubmit: () => save.mutate(commands),
        busy: save.isPending,
        waiting: wait.waiting,
        refusal: commands.length === 0 ? `Pick the new ${role}.` : wait.refusal,
      }}
    >
      <PrincipalPicker label={`New ${role}`} single value={picked} onChange={setPicked} />
      {object.runsWithOwnersRights && (
        <Notice>This runs with its owner’s rights, so it may stop working for others.</Notice>
      )}
      <ImpactPreview commands={commands} />
      <ReasonField value={reason} onChange={setReason} />
    </Dialog>
  );
}
