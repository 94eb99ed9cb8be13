'use server';

import { action } from '@/lib/http/action';
import { createRequest, createRequestInput } from '@/lib/requests/ask';
import { decideRequest, decisionInput, previewApproval } from '@/lib/requests/decide';

export const sendRequest = action(createRequestInput, createRequest);

export const previewRequest = action(decisionInput, previewApproval);

export const approveRequest = action(decisionInput, (caller, input) => decideRequest(caller, 'approve', input));

export const denyRequest = action(decisionInput, (caller, input) => decideRequest(caller, 'deny', input));

export const cancelRequest = action(decisionInput, (caller, input) => decideRequest(caller, 'cancel', input));
