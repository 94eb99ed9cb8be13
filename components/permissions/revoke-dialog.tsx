'use client';

import { type ReactNode, useState } from 'react';
import { ImpactPreview } from '@/components/access/impact-preview';
import type { ObjectDialogProps } from '@/components/catalog/object-dialog';
import { plainRef } from '@/components/data/hrefs';
import { useImpactWait, useRunCommands } from '@/components/data/mutations';
import { useConsoleQuery } from '@/components/data/queries';
import { Confirm } from '@/components/ui/dialog';
import { Checkbox } from '@/components/ui/field';
import { Prose } from '@/components/ui/prose';
import { QueryState } from '@/components/ui/query-state';
import type { ListedGrant } from '@/lib/catalog/permissions';
import type { Command } from '@/lib/commands/schema';
import { inWords } from '@/lib/evaluator/names';
import { MAX_PAGE_SIZE } from '@/lib/paging';
import { bySource, describePrivilege } from './grants';
import { ReasonField } from './reason-field';

function keyOf({ on, privilege }: ListedGrant): string {
  return `${on.name} ${privilege}`;
}

export function RevokeDialog({ object, subject, onClose }: ObjectDialogProps): ReactNode {
  const grantee = subject ?? '';
  const query = useConsoleQuery('permissions', { ...plainRef(object), filter: grantee, limit: MAX_PAGE_SIZE });
  const [choices, setChoices] = useState<ReadonlyMap<string, boolean>>(new Map());
  const row = query.data?.items.find(({ name }) => name === grantee);
  const sources = bySource(row?.grants ?? []);
  // An inherited grant reaches beyond this object, so it goes only when it is picked.
  const isTicked = (grant: ListedGrant): boolean => !grant.refusal && (choices.get(keyOf(grant)) ?? !grant.inherited);
  const commands = sources.flatMap(({ on, grants }): Command[] => {
    const privileges = grants.filter(isTicked).map(({ privilege }) => privilege);
    const recipient = row?.kind === 'RECIPIENT' || undefined;
    return privileges.length > 0 ? [{ type: 'revoke', object: on, privileges, grantee, recipient }] : [];
  });
  const [reason, setReason] = useState('');
  const save = useRunCommands({ reason, success: 'Revoked', onSuccess: onClose });
  const wait = useImpactWait(commands);

  return (
    <Confirm
      title={`Revoke from ${grantee}`}
      action="Revoke"
      onConfirm={() => save.mutate(commands)}
      busy={save.isPending}
      waiting={wait.waiting}
      refusal={commands.length === 0 ? 'Pick at least one privilege.' : wait.refusal}
      error={save.error}
      onClose={onClose}
    >
      <QueryState query={query}>
        {() =>
          !row ? (
            <p className="text-muted">There is no grant to revoke here.</p>
          ) : (
            sources.map(({ on, inherited, grants }) => (
              <fieldset key={on.name} className="flex min-w-0 flex-col gap-1.5">
                <legend className="mb-1.5 font-medium wrap-anywhere">
                  On <Prose>{inWords(on)}</Prose>
                  {inherited && <span className="font-normal text-muted">, and so on everything in it</span>}
                </legend>
                {grants.map((grant) => (
                  <Checkbox
                    key={grant.privilege}
                    label={<span className="font-mono text-xs font-medium">{grant.privilege}</span>}
                    hint={grant.refusal ?? describePrivilege(grant.privilege)}
                    disabled={grant.refusal !== null}
                    checked={isTicked(grant)}
                    onChange={(checked) => setChoices(new Map(choices).set(keyOf(grant), checked))}
                  />
                ))}
              </fieldset>
            ))
          )
        }
      </QueryState>
      <ImpactPreview commands={commands} />
      <ReasonField value={reason} onChange={setReason} />
    </Confirm>
  );
}
