'use client';

import { Plus, Webhook } from 'lucide-react';
import type { ReactNode } from 'react';
import { removeWebhook, testWebhook } from '@/app/actions/notifications';
import { useAction } from '@/components/data/mutations';
import { useDialog } from '@/components/data/url-state';
import { ActionsHead } from '@/components/ui/action-cells';
import { Button } from '@/components/ui/button';
import { Confirm } from '@/components/ui/dialog';
import { EmptyState } from '@/components/ui/empty-state';
import { Section } from '@/components/ui/page';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import { Time } from '@/components/ui/time';
import type { Refusal } from '@/lib/evaluator/authority';
import type { WebhookSummary } from '@/lib/notifications/webhooks';
import { FORMAT_NAMES } from './format-names';
import { RegisterWebhook } from './register-webhook';

export function Webhooks(props: { webhooks: WebhookSummary[]; refusalToRegister: Refusal }): ReactNode {
  const { webhooks, refusalToRegister } = props;
  const add = useDialog('add-webhook');
  const remove = useDialog('remove-webhook');
  const doomed = remove.isOpen && webhooks.find(({ id }) => id === remove.subject);
  const head = (
    <>
      <Th>Name</Th>
      <Th className="w-28">Format</Th>
      <Th className="w-1/5">Host</Th>
      <Th className="w-1/4">Added</Th>
      <ActionsHead className="w-44" />
    </>
  );
  return (
    <Section
      title="Webhooks"
      description="Name one in a request policy, and it is sent new requests and reminders."
      actions={
        <Button icon={Plus} refusal={refusalToRegister} onClick={() => add.open()}>
          Add webhook
        </Button>
      }
    >
      {webhooks.length === 0 ? (
        <EmptyState icon={Webhook} title="No webhooks">
          Add one to post requests to Slack, Teams or a service of your own.
        </EmptyState>
      ) : (
        <Table fixed wide label="Webhooks" head={head}>
          {webhooks.map((webhook) => (
            <Row key={webhook.id} webhook={webhook} onRemove={() => remove.open(webhook.id)} />
          ))}
        </Table>
      )}
      {add.isOpen && <RegisterWebhook onClose={add.close} />}
      {doomed && <RemoveWebhook webhook={doomed} onClose={remove.close} />}
    </Section>
  );
}

function Row({ webhook, onRemove }: { webhook: WebhookSummary; onRemove: () => void }): ReactNode {
  const { id, name, format, host, createdAt, createdBy } = webhook;
  const test = useAction(testWebhook, { success: `“${name}” took the test message`, toastError: true });
  return (
    <Tr>
      <Td className="wrap-anywhere">{name}</Td>
      <Td>{FORMAT_NAMES[format]}</Td>
      <Td className="truncate font-mono text-xs">{host}</Td>
      <Td className="truncate text-muted">
        <Time at={createdAt} dateOnly /> by {createdBy}
      </Td>
      <Td className="py-1">
        <div className="flex justify-end gap-2">
          <Button
            size="sm"
            aria-label={`Test ${name}`}
            refusal={null}
            busy={test.isPending}
            onClick={() => test.mutate({ id })}
          >
            Test
          </Button>
          <Button size="sm" aria-label={`Remove ${name}`} refusal={null} onClick={onRemove}>
            Remove
          </Button>
        </div>
      </Td>
    </Tr>
  );
}

function RemoveWebhook({ webhook, onClose }: { webhook: WebhookSummary; onClose: () => void }): ReactNode {
  const removal = useAction(removeWebhook, { success: 'Webhook removed', onSuccess: onClose });
  return (
    <Confirm
      title={`Remove “${webhook.name}”`}
      description="Policies that name it will skip it, and what is still queued for it is discarded."
      size="sm"
      action="Remove"
      onConfirm={() => removal.mutate({ id: webhook.id })}
      busy={removal.isPending}
      error={removal.error}
      onClose={onClose}
    />
  );
}
