import type { Reader } from '@/lib/gate/gate';
import type { WebhookFormat } from './formats';

export interface WebhookChoice {
  id: string;
  name: string;
  format: WebhookFormat;
}

export function choiceOf({ id, name, format }: Record<keyof WebhookChoice, string>): WebhookChoice {
  return { id, name, format: format as WebhookFormat };
}

/** For anyone who is signed in, since any manager may name a webhook in a policy. */
export async function listWebhooks({ store }: Reader): Promise<{ items: WebhookChoice[] }> {
  const rows = await store.db.webhook.findMany({ orderBy: { name: 'asc' } });
  return { items: rows.map(choiceOf) };
}
