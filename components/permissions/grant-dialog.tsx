'use client';

import { useQueries } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { ImpactPreview } from '@/components/access/impact-preview';
import type { ObjectDialogProps } from '@/components/catalog/object-dialog';
import { plainRef } from '@/components/data/hrefs';
import { useLens } from '@/components/data/lens';
import { useImpactWait, usePreview, useRunCommands } from '@/components/data/mutations';
import { consoleQuery } from '@/components/data/queries';
import { ObjectPicker, PrincipalPicker } from '@/components/search/pickers';
import { Dialog } from '@/components/ui/dialog';
import { endOfDay } from '@/components/ui/end-of-day';
import { Field, Input } from '@/components/ui/field';
import { counted } from '@/components/ui/format';
import type { Command } from '@/lib/commands/schema';
import { KINDS, rulesOf } from '@/lib/evaluator/kinds';
import { inWords, type ObjectRef } from '@/lib/evaluator/names';
import type { Privilege } from '@/lib/evaluator/privileges';
import { MissingGrantsOffer } from './missing-grants-offer';
import { PrivilegePicker } from './privilege-picker';
import { ReasonField } from './reason-field';

const GRANTED_TO_PRINCIPALS = KINDS.filter((kind) => !rulesOf(kind).undelegated);

export function GrantDialog({ object, onClose }: ObjectDialogProps): ReactNode {
  const isShare = object.kind === 'SHARE';
  const [grantees, setGrantees] = useState<ObjectRef[]>([]);
  const [objects, setObjects] = useState([plainRef(object)]);
  const [ticked, setTicked] = useState<Privilege[]>(isShare ? ['SELECT'] : []);
  const [lastDay, setLastDay] = useState('');
  const [addsMissing, setAddsMissing] = useState(false);
  const { offered, refusalOf, presets, error, isLoading } = useCommonPrivileges(objects);

  const privileges = ticked.filter((privilege) => offered.includes(privilege) && !refusalOf(privilege));
  const asked = (privileges.length > 0 && !isLoading ? objects : []).flatMap((on) =>
    grantees.map(({ name }): Command => ({
      type: 'grant',
      object: on,
      privileges,
      grantee: name,
      recipient: isShare || undefined,
      until: endOfDay(lastDay),
    })),
  );
  const preview = usePreview(asked);
  const missing = preview.data?.missingGrants ?? [];
  const added = addsMissing ? missing.flatMap(({ command, refusal }) => (refusal ? [] : command)) : [];
  const commands = [...added, ...asked];
  const [reason, setReason] = useState('');
  const save = useRunCommands({ reason, success: 'Granted', onSuccess: onClose });
  const wait = useImpactWait(commands);
  const incomplete = `Pick at least one ${isShare ? 'recipient' : 'principal'}, object and privilege.`;

  return (
    <Dialog
      size="xl"
      title={`Grant on ${objects.length === 1 && objects[0] ? inWords(objects[0]) : counted(objects.length, 'object')}`}
      onClose={onClose}
      error={error ?? save.error}
      submit={{
        label: 'Grant',
        onSubmit: () => save.mutate(commands),
        busy: save.isPending,
        waiting: wait.waiting,
        refusal: asked.length === 0 ? incomplete : wait.refusal,
      }}
    >
      <div className="grid gap-5 md:grid-cols-[minmax(0,7fr)_minmax(0,6fr)]">
        <div className="flex min-w-0 flex-col gap-4">
          {isShare ? (
            <ObjectPicker label="Recipients" kinds={['RECIPIENT']} value={grantees} onChange={setGrantees} />
          ) : (
            <PrincipalPicker label="Principals" value={grantees} onChange={setGrantees} />
          )}
          {object.kind !== 'METASTORE' && (
            <ObjectPicker
              label="Objects"
              kinds={isShare ? ['SHARE'] : GRANTED_TO_PRINCIPALS}
              value={objects}
              onChange={setObjects}
            />
          )}
          {offered.length > 0 && (
            <PrivilegePicker
              offered={offered}
              refusalOf={refusalOf}
              presets={presets}
              value={privileges}
              onChange={setTicked}
            />
          )}
        </div>
        <div className="flex min-w-0 flex-col gap-4 self-start md:sticky md:top-0">
          <div className="flex items-start gap-3">
            <Field
              className="w-40 shrink-0"
              label="Last day"
              optional
              hint={lastDay ? 'The grant ends at midnight after this day, your time.' : undefined}
            >
              <Input
                type="date"
                max="9999-12-31"
                value={lastDay}
                onChange={(event) => setLastDay(event.target.value)}
              />
            </Field>
            <ReasonField value={reason} onChange={setReason} />
          </div>
          <section className="flex flex-col gap-1.5">
            <h3 className="font-medium">What will change</h3>
            <div className="flex min-h-32 flex-col gap-3 rounded-lg border bg-canvas p-3">
              {asked.length === 0 && <p className="text-muted">{incomplete} Who gains what then shows here.</p>}
              <MissingGrantsOffer missing={missing} accepted={addsMissing} onChange={setAddsMissing} />
              <ImpactPreview commands={commands} />
            </div>
          </section>
        </div>
      </div>
    </Dialog>
  );
}

type CommonPrivileges = Required<Pick<Parameters<typeof PrivilegePicker>[0], 'offered' | 'refusalOf' | 'presets'>> & {
  error?: Error | null;
  isLoading: boolean;
};

/** What can be granted on every one of the objects. */
function useCommonPrivileges(objects: readonly ObjectRef[]): CommonPrivileges {
  const lens = useLens();
  const queries = useQueries({ queries: objects.map((object) => consoleQuery('object', object, lens)) });
  const summaries = queries.flatMap(({ data }) => data ?? []);
  const grantable = summaries.flatMap((summary) => summary.grantable);
  const entriesOf = (wanted: Privilege): typeof grantable => grantable.filter(({ privilege }) => privilege === wanted);
  return {
    offered: [...new Set(grantable.map(({ privilege }) => privilege))].filter(
      (privilege) => entriesOf(privilege).length === summaries.length,
    ),
    refusalOf: (privilege) => entriesOf(privilege).find(({ refusal }) => refusal)?.refusal,
    presets: summaries[0]?.presets ?? [],
    error: queries.find(({ error }) => error)?.error,
    isLoading: summaries.length < objects.length,
  };
}
