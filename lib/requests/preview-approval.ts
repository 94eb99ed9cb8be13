import { z } from 'zod';
import { detailFields, previewOf, type Preview } from '@/lib/access/preview';
import type { Draft } from '@/lib/commands/draft';
import type { Wish } from '@/lib/evaluator/approval';
import { isGrantlineError } from '@/lib/evaluator/errors';
import { write, type Caller } from '@/lib/gate/gate';
import type { Db } from '@/lib/store/db';
import { approvalBy, fulfil } from './approve';
import { decisionInput, type DecisionInput, openCase } from './decide';
import { requestIdInput } from './list';

/** The step that would make every part of a request, whoever is still to approve it. */
async function fulfilment(draft: Draft, db: Db, { id, until }: DecisionInput): Promise<() => void> {
  const [viewer, found] = await openCase(draft, db, 'deny', id);
  const wish = found.wish as Wish;
  const { progress } = approvalBy(viewer, found, wish, until);
  return () => fulfil(draft, id, wish, progress);
}

/** Passes over those that cannot be approved, which say why when they are decided. */
export async function fulfilAll(draft: Draft, db: Db, ids: readonly string[]): Promise<void> {
  const steps: (() => void)[] = [];
  for (const id of new Set(ids)) {
    try {
      steps.push(await fulfilment(draft, db, { id }));
    } catch (error) {
      if (!isGrantlineError(error)) throw error;
    }
  }
  for (const step of steps) step();
}

export const requestIdsField = z.array(requestIdInput.shape.id).min(1).max(200);

export const approvalPreviewInput = z.union([
  decisionInput.extend(detailFields),
  z.strictObject({ ids: requestIdsField, ...detailFields }),
]);

/** What one request, or several together, do to effective access once every part is approved. */
export async function previewApproval(caller: Caller, input: z.output<typeof approvalPreviewInput>): Promise<Preview> {
  const { db } = caller.store;
  const plan = async (draft: Draft): Promise<Preview> => {
    if ('ids' in input) await fulfilAll(draft, db, input.ids);
    else (await fulfilment(draft, db, input))();
    return previewOf(draft, input);
  };
  return (await write(caller, plan, { dryRun: true })).result;
}
