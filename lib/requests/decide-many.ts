import { z } from 'zod';
import { requireImpact } from '@/lib/access/preview';
import type { Draft } from '@/lib/commands/draft';
import type { WriteReply } from '@/lib/gate/reply';
import { isGrantlineError, type ErrorCode } from '@/lib/evaluator/errors';
import { write, type Caller } from '@/lib/gate/gate';
import { reasonField } from './ask';
import { decisionInput, decideRequest } from './decide';
import { fulfilAll, requestIdsField } from './preview-approval';
import type { AccessRequest } from './view';

export const bulkDecisionInput = z.strictObject({
  ids: requestIdsField,
  decision: z.enum(['approve', 'deny']),
  reason: reasonField.optional(),
  digest: decisionInput.shape.digest,
});

export type BulkResult = { id: string } & (
  ({ status: AccessRequest['status'] } & Pick<WriteReply, 'waiting'>) | { error: { code: ErrorCode; message: string } }
);

/**
 * Each is decided on its own, so that one that cannot be does not hold up the rest. With the `digest` of their joint
 * preview, none is started unless the impact is still the one shown.
 */
export async function decideRequests(
  caller: Caller,
  { ids, decision, reason, digest }: z.output<typeof bulkDecisionInput>,
): Promise<BulkResult[]> {
  if (digest !== undefined) {
    const plan = (draft: Draft): Promise<void> =>
      fulfilAll(draft, caller.store.db, ids).then(() => requireImpact(draft, digest));
    await write(caller, plan, { dryRun: true });
  }
  const results: BulkResult[] = [];
  for (const id of new Set(ids)) {
    try {
      const { status, waiting } = await decideRequest(caller, decision, { id, reason });
      results.push({ id, status, ...(waiting && { waiting }) });
    } catch (error) {
      if (!isGrantlineError(error)) throw error;
      results.push({ id, error: { code: error.code, message: error.message } });
    }
  }
  return results;
}
