'use client';

import { type ReactNode, useState } from 'react';
import { registerWebhook } from '@/app/actions/notifications';
import { useAction } from '@/components/data/mutations';
import { ShownOnce } from '@/components/settings/shown-once';
import { Dialog } from '@/components/ui/dialog';
import { Field, Input, Select } from '@/components/ui/field';
import { WEBHOOK_FORMATS, type WebhookFormat } from '@/lib/notifications/formats';
import { FORMAT_NAMES } from './format-names';

const ADDRESS_HINTS: Record<WebhookFormat, string> = {
  slack: "The address of a Slack app's incoming webhook.",
  teams: 'The address of a Teams workflow that starts when a webhook request is received.',
  generic: 'The address of a service of yours that takes a POST.',
};

export function RegisterWebhook({ onClose }: { onClose: () => void }): ReactNode {
  const [name, setName] = useState('');
  const [format, setFormat] = useState<WebhookFormat>('slack');
  const [url, setUrl] = useState('');
  const { data, error, isPending, mutate } = useAction(registerWebhook, {
    onSuccess: ({ secret }) => secret === null && onClose(),
  });
  if (data?.secret) {
    return (
      <ShownOnce title={`The signing secret of “${name}”`} label="secret" secret={data.secret} onClose={onClose}>
        Give it to the receiver, which can check each message with any Standard Webhooks library.
      </ShownOnce>
    );
  }
  return (
    <Dialog
      title="Add a webhook"
      size="sm"
      error={error}
      submit={{ label: 'Add', onSubmit: () => mutate({ name, format, url }), busy: isPending, refusal: null }}
      onClose={onClose}
    >
      <Field label="Name" hint="Everyone who signs in can see it, and a manager picks it in a request policy.">
        <Input required maxLength={100} value={name} onChange={(event) => setName(event.target.value)} />
      </Field>
      <Field label="Format">
        <Select value={format} onChange={(event) => setFormat(event.target.value as WebhookFormat)}>
          {WEBHOOK_FORMATS.map((each) => (
            <option key={each} value={each}>
              {FORMAT_NAMES[each]}
            </option>
          ))}
        </Select>
      </Field>
      <Field label="Address" hint={`${ADDRESS_HINTS[format]} It is not shown again.`}>
        <Input required type="url" maxLength={2048} value={url} onChange={(event) => setUrl(event.target.value)} />
      </Field>
    </Dialog>
  );
}
