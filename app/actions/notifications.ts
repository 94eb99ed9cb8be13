'use server';

import { action } from '@/lib/http/action';
import * as failures from '@/lib/notifications/failures';
import * as inbox from '@/lib/notifications/inbox';
import * as webhooks from '@/lib/notifications/webhooks';
import { runtime } from '@/lib/server/runtime';

export const markRead = action(inbox.markReadInput, inbox.markRead);

export const registerWebhook = action(webhooks.registerWebhookInput, (caller, input) =>
  webhooks.registerWebhook(caller, runtime().outlets, input),
);

export const testWebhook = action(webhooks.webhookIdInput, (caller, input) =>
  webhooks.testWebhook(caller, runtime().outlets, input),
);

export const removeWebhook = action(webhooks.webhookIdInput, webhooks.removeWebhook);

export const retryFailures = action(failures.failuresInput, failures.retryFailures);

export const discardFailures = action(failures.failuresInput, failures.discardFailures);
