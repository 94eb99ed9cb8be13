'use server';

import { action } from '@/lib/http/action';
import { createRequest, createRequestInput, reasonField } from '@/lib/requests/ask';
import { addComment, commentInput } from '@/lib/requests/comments';
import { decideRequest, decisionInput } from '@/lib/requests/decide';
import { bulkDecisionInput, decideRequests } from '@/lib/requests/decide-many';
import { approvalPreviewInput, previewApproval } from '@/lib/requests/preview-approval';

const SAY_WHY = 'Say why it is denied';

export const sendRequest = action(createRequestInput, createRequest);

export const previewRequest = action(approvalPreviewInput, previewApproval);

export const approveRequest = action(decisionInput, (caller, input) => decideRequest(caller, 'approve', input));

export const denyRequest = action(decisionInput.extend({ reason: reasonField.min(1, SAY_WHY) }), (caller, input) =>
  decideRequest(caller, 'deny', input),
);

export const cancelRequest = action(decisionInput, (caller, input) => decideRequest(caller, 'cancel', input));

export const decideSeveral = action(
  bulkDecisionInput.refine(({ decision, reason }) => decision === 'approve' || Boolean(reason), SAY_WHY),
  decideRequests,
);

export const commentOnRequest = action(commentInput, addComment);
