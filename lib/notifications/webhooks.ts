import { randomBytes, randomUUID } from 'node:crypto';
import { z } from 'zod';
import { storableText } from '@/lib/commands/details';
import type { Refusal } from '@/lib/evaluator/authority';
import { refusalToManageDelivery } from '@/lib/evaluator/delivery';
import { fail } from '@/lib/evaluator/errors';
import { read, refusing, type Caller } from '@/lib/gate/gate';
import { addressHint, checkAddress } from './address-rule';
import { readAsAdmin, writeAsAdmin } from './as-admin';
import { WEBHOOK_FORMATS } from './formats';
import { letterOf } from './letter';
import type { Outlets } from './outlets';
import { sendWebhook } from './send-webhook';
import { choiceOf, type WebhookChoice } from './webhook-list';

/** Few enough to list whole. */
const MAX_WEBHOOKS = 100;

export const registerWebhookInput = z.strictObject({
  name: storableText(100).trim().min(1, 'Give it a name'),
  format: z.enum(WEBHOOK_FORMATS),
  url: z.url({ protocol: /^https?$/, error: 'Give a whole address, beginning with https://' }).max(2048),
});

export const webhookIdInput = z.strictObject({ id: storableText(64) });
type WebhookId = z.output<typeof webhookIdInput>;

export interface WebhookSummary extends WebhookChoice {
  /** Never the whole address. */
  host: string;
  createdAt: number;
  createdBy: string;
}

export interface OutletsView {
  /** Null while mail is off. */
  mailFrom: string | null;
  /** Why the caller may not manage webhooks and failures. It is then told of none. */
  refusal: Refusal;
  items: WebhookSummary[];
  refusalToRegister: Refusal;
}

function refusalToRegister({ isDemo }: Outlets): Refusal {
  return isDemo ? 'The demo sends nothing, so it takes no webhooks.' : null;
}

function hostOf(url: string | null): string {
  return url === null ? 'Unreadable: registered under another secret' : addressHint(new URL(url));
}

export function describeOutlets(caller: Caller, outlets: Outlets): Promise<OutletsView> {
  return read(caller, async ({ viewer, store }) => {
    const refusal = refusalToManageDelivery(viewer);
    const rows = refusal ? [] : await store.db.webhook.findMany({ orderBy: { name: 'asc' } });
    const items = await Promise.all(
      rows.map(async (row) => ({
        ...choiceOf(row),
        host: hostOf(await outlets.vault.unseal(row.url)),
        createdAt: Number(row.createdAt),
        createdBy: row.createdBy,
      })),
    );
    return { mailFrom: outlets.mail?.from ?? null, refusal, items, refusalToRegister: refusalToRegister(outlets) };
  });
}

/** The secret, which only the generic format has, is given this once. */
export async function registerWebhook(
  caller: Caller,
  outlets: Outlets,
  { name, format, url }: z.output<typeof registerWebhookInput>,
): Promise<{ id: string; secret: string | null }> {
  // Before the look-up too, so that nobody else can have the server make one.
  const refusal = await readAsAdmin(caller, () => refusalToRegister(outlets)).catch(refusing(caller));
  if (refusal) fail('INVALID', refusal);
  const address = new URL(url);
  await checkAddress(address, outlets);
  const made = {
    id: randomUUID(),
    secret: format === 'generic' ? `whsec_${randomBytes(32).toString('base64')}` : null,
  };
  const { seal } = outlets.vault;
  const sealed = { url: await seal(address.href), secret: made.secret && (await seal(made.secret)) };
  await writeAsAdmin(caller, async (tx, admin) => {
    if (await tx.webhook.count({ where: { name } })) fail('ALREADY_EXISTS', `A webhook named '${name}' exists.`);
    if ((await tx.webhook.count()) >= MAX_WEBHOOKS) fail('INVALID', `There can be at most ${MAX_WEBHOOKS} webhooks.`);
    await tx.webhook.createMany({
      data: { id: made.id, name, format, ...sealed, createdAt: caller.store.now(), createdBy: admin.name },
    });
  });
  return made;
}

/** Sends at once and only once, so that a failure is the answer. */
export async function testWebhook(caller: Caller, outlets: Outlets, { id }: WebhookId): Promise<void> {
  const webhook =
    (await readAsAdmin(caller, ({ store }) => store.db.webhook.findUnique({ where: { id } })).catch(
      refusing(caller),
    )) ?? noSuch();
  const message = {
    event: 'webhook.test',
    at: caller.store.now(),
    title: 'A test from Grantline',
    body: `The webhook '${webhook.name}' works.`,
    path: '/settings?tab=notifications',
  };
  await sendWebhook(outlets, webhook, letterOf(randomUUID(), message, outlets.url));
}

export function removeWebhook(caller: Caller, { id }: WebhookId): Promise<void> {
  return writeAsAdmin(caller, async (tx) => {
    if ((await tx.webhook.deleteMany({ where: { id } })).count === 0) noSuch();
    await tx.outbox.deleteMany({ where: { channel: 'webhook', address: id } });
  });
}

function noSuch(): never {
  return fail('NOT_FOUND', 'There is no such webhook.');
}
