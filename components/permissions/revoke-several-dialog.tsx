'use client';

import type { ReactNode } from 'react';
import { plainRef } from '@/components/data/hrefs';
import { ChangeDialog } from '@/components/objects/dialogs/change-dialog';
import { counted } from '@/components/ui/format';
import type { PermissionRow } from '@/lib/catalog/permissions';
import type { Command } from '@/lib/commands/schema';
import { inWords, type ObjectRef } from '@/lib/evaluator/names';

/** The row's privileges that were granted on the object itself, and that the viewer may revoke. */
export function revocableHere({ grants }: PermissionRow): string[] {
  return grants.filter(({ inherited, refusal }) => !inherited && !refusal).map(({ privilege }) => privilege);
}

interface Props {
  object: ObjectRef;
  /** As they were when selected, since revoking takes them off the list. */
  rows: PermissionRow[];
  onClose: () => void;
}

export function RevokeSeveralDialog({ object, rows, onClose }: Props): ReactNode {
  const commands = rows.map((row): Command => ({
    type: 'revoke',
    object: plainRef(object),
    privileges: revocableHere(row),
    grantee: row.name,
    recipient: row.kind === 'RECIPIENT' || undefined,
  }));
  return (
    <ChangeDialog
      title={`Revoke from ${counted(rows.length, object.kind === 'SHARE' ? 'recipient' : 'principal')}`}
      description={`Their grants on ${inWords(object)} go. What they inherit stays.`}
      action="Revoke"
      danger
      impact
      asksWhy
      success="Revoked"
      commands={commands}
      onClose={onClose}
    />
  );
}
