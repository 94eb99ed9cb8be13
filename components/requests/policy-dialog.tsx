'use client';

import { type ReactNode, useState } from 'react';
import { useRunCommands } from '@/components/data/mutations';
import { useConsoleQuery } from '@/components/data/queries';
import { FORMAT_NAMES } from '@/components/notifications/format-names';
import { Dialog } from '@/components/ui/dialog';
import { Checkbox, Field, Input } from '@/components/ui/field';
import { counted } from '@/components/ui/format';
import { QueryState } from '@/components/ui/query-state';
import { inWords, type ObjectRef } from '@/lib/evaluator/names';
import type { PolicyView } from '@/lib/requests/policy';

interface PolicyDialogProps {
  object: ObjectRef;
  view: PolicyView;
  onClose: () => void;
}

/** Edits what is set on the object itself. With every field left empty, it has no policy of its own. */
export function PolicyDialog({ object, view, onClose }: PolicyDialogProps): ReactNode {
  const own = view.levels.find(({ inherited }) => !inherited)?.policy;
  const [days, setDays] = useState(String(own?.maxDays ?? ''));
  const [twoApprovers, setTwoApprovers] = useState(own?.twoApprovers ?? false);
  const [emails, setEmails] = useState(own?.emails.join(', ') ?? '');
  const [webhooks, setWebhooks] = useState(own?.webhooks ?? []);
  const registered = useConsoleQuery('webhooks', {});
  const save = useRunCommands({ success: 'Policy saved', onSuccess: onClose });
  const { maxDays: limitAbove, twoApprovers: twoAbove } = view.above;

  const policy = {
    maxDays: days ? Number(days) : null,
    twoApprovers,
    emails: [...new Set(emails.split(/[\s,]+/).filter(Boolean))],
    // One that has been removed has no box to untick.
    webhooks: webhooks.filter((id) => registered.data?.items.some((webhook) => webhook.id === id) ?? true),
  };
  return (
    <Dialog
      title={`Request policy of ${inWords(object)}`}
      description="It can tighten what is inherited, and never loosen it."
      onClose={onClose}
      error={save.error}
      submit={{
        label: 'Save',
        onSubmit: () => save.mutate([{ type: 'setPolicy', object, policy }]),
        busy: save.isPending,
        refusal: view.refusal,
      }}
    >
      <Field
        label="Longest duration, in days"
        optional
        hint={
          limitAbove === null
            ? 'Left empty, access can be asked for with no end.'
            : `A limit of ${counted(limitAbove, 'day')} is inherited, and the shorter one holds.`
        }
      >
        <Input
          type="number"
          min={1}
          max={3650}
          className="max-w-32"
          value={days}
          onChange={(event) => setDays(event.target.value)}
        />
      </Field>
      <Checkbox
        label={<span className="font-medium">Require two approvers</span>}
        hint={twoAbove ? 'This is inherited, so it holds either way.' : 'Each part takes two different people.'}
        checked={twoApprovers}
        onChange={setTwoApprovers}
      />
      <Field
        label="E-mail addresses"
        optional
        hint="Told of new requests and reminders, besides the approvers. Up to 10, with commas between. Destinations set here replace inherited ones."
      >
        <Input multiple type="email" value={emails} onChange={(event) => setEmails(event.target.value)} />
      </Field>
      <fieldset className="flex min-w-0 flex-col gap-1">
        <legend className="mb-1.5 font-medium">Webhooks</legend>
        <QueryState
          query={registered}
          empty={<p className="text-muted">None is registered. An admin can add one under Settings.</p>}
        >
          {({ items }) =>
            items.map(({ id, name, format }) => (
              <Checkbox
                key={id}
                label={
                  <>
                    {name} <span className="text-xs text-muted">{FORMAT_NAMES[format]}</span>
                  </>
                }
                checked={webhooks.includes(id)}
                onChange={(checked) =>
                  setWebhooks(checked ? [...webhooks, id] : webhooks.filter((each) => each !== id))
                }
              />
            ))
          }
        </QueryState>
      </fieldset>
    </Dialog>
  );
}
