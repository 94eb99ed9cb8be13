import { z } from 'zod';
import { lookUpPrincipal } from '@/lib/evaluator/names';
import type { Store } from '@/lib/store/store';
import { Dispatcher } from './dispatcher';
import { letterOf, type Letter } from './letter';
import type { Message } from './notify';
import type { OutboxRow } from './outbox';
import type { Outlets } from './outlets';
import { sendMail } from './send-mail';
import { sendWebhook } from './send-webhook';

/** Mail servers limit how many connections one client may hold. */
const MAILS_AT_ONCE = 3;
const WEBHOOKS_AT_ONCE = 16;

const mailAddress = z.email({ pattern: z.regexes.unicodeEmail });

/** One for each channel. A row that has nowhere to go is dropped as if it were sent. */
export function dispatchersOf(store: Store, outlets: Outlets): Dispatcher[] {
  const letterIn = ({ id, createdAt, message }: OutboxRow): Letter =>
    letterOf(`${createdAt}_${id}`, JSON.parse(message) as Message, outlets.url);
  return [
    new Dispatcher(store, 'mail', MAILS_AT_ONCE, async (row) => {
      if (!outlets.mail || !(await takesMail(store, row))) return;
      await sendMail(outlets.mail, outlets.timeoutMs, row.address, letterIn(row));
    }),
    new Dispatcher(store, 'webhook', WEBHOOKS_AT_ONCE, async (row) => {
      const webhook = await store.db.webhook.findUnique({ where: { id: row.address } });
      if (webhook) await sendWebhook(outlets, webhook, letterIn(row));
    }),
  ];
}

/** An address in a policy need not be a user's, but a leaver's gets nothing that way either. */
async function takesMail(store: Store, { address, principalId }: OutboxRow): Promise<boolean> {
  if (!mailAddress.safeParse(address).success) return false;
  return store.read((state) =>
    principalId === null
      ? (lookUpPrincipal(state, address)?.active ?? true)
      : (state.principals.get(principalId)?.active ?? false),
  );
}
