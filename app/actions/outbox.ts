'use server';

import { actOnOutbox, outboxActionInput } from '@/lib/connector/push/act';
import { action } from '@/lib/http/action';

export const retryChange = action(outboxActionInput, (caller, input) => actOnOutbox(caller, 'retry', input));
export const cancelChange = action(outboxActionInput, (caller, input) => actOnOutbox(caller, 'cancel', input));
