import type { Principal } from '@/lib/evaluator/facts';
import type { Db } from '@/lib/store/db';

/** Plain text throughout. Each channel escapes it for itself. */
export interface Message {
  /** Such as `request.created`. */
  event: string;
  at: number;
  title: string;
  body: string;
  /** The console's page for it, from the root. */
  path: string;
}

export interface Audience {
  people?: readonly Principal[];
  emails?: readonly string[];
  /** The ids of registered webhooks. */
  webhooks?: readonly string[];
}

/** Saves a notice in the transaction that caused it, so that neither is ever there without the other. */
export async function notify(
  tx: Db,
  message: Message,
  { people = [], emails = [], webhooks = [] }: Audience,
): Promise<void> {
  const users = [
    ...new Map(people.filter(({ active, kind }) => active && kind === 'USER').map((user) => [user.id, user])).values(),
  ];
  await tx.notification.createMany({ data: users.map(({ id }) => ({ ...message, principalId: id })) });
  const addresses = new Map<string, number | null>([
    ...emails.map((email) => [email.toLowerCase(), null] as const),
    ...users.map(({ name, id }) => [name, id] as const),
  ]);
  const queued = { createdAt: message.at, dueAt: message.at, message: JSON.stringify(message) };
  await tx.outbox.createMany({
    data: [
      ...Array.from(addresses, ([address, principalId]) => ({ ...queued, channel: 'mail', address, principalId })),
      ...Array.from(new Set(webhooks), (address) => ({ ...queued, channel: 'webhook', address })),
    ],
  });
}
