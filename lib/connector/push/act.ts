import { z } from 'zod';
import { fromAnywhere } from '@/lib/evaluator/approval';
import { fail } from '@/lib/evaluator/errors';
import type { Viewer } from '@/lib/evaluator/viewer';
import { write, type Caller } from '@/lib/gate/gate';
import { cancelParts, OPEN } from '@/lib/gate/parts';
import { concludeRequest } from '@/lib/requests/landing';
import { inBatches } from '@/lib/store/batches';
import type { Db } from '@/lib/store/db';
import { changeIdField, isShown, obstaclesTo, refusalsOf, type FullPart } from './list';

export const OUTBOX_ACTIONS = ['retry', 'cancel'] as const;
export type OutboxAction = (typeof OUTBOX_ACTIONS)[number];

/** Without `part`, every part of the change that the caller may act on. */
export const outboxActionInput = z.strictObject({ change: changeIdField, part: z.int32().optional() });
type Input = z.output<typeof outboxActionInput>;

async function partsFor(tx: Db, viewer: Viewer, action: OutboxAction, { change, part }: Input): Promise<FullPart[]> {
  const found = await tx.intentPart.findMany({ where: { intentId: change, id: part }, include: { intent: true } });
  const shown = found.filter((each) => isShown(viewer, each));
  const allowed = shown.filter((each) => refusalsOf(viewer, each)[action] === null);
  if (allowed.length > 0) return allowed;
  const open = shown.find(({ status }) => OPEN.status.in.includes(status));
  const refused = open ?? shown[0] ?? fail('NOT_FOUND', 'There is no such change that you can see.');
  return fail(
    obstaclesTo(refused)[action] ? 'CONFLICT' : 'PERMISSION_DENIED',
    refusalsOf(viewer, refused)[action] as string,
  );
}

/** Gives how many parts it acted on. Like every change to the outbox, it takes its turn among the writers. */
export async function actOnOutbox(caller: Caller, action: OutboxAction, input: Input): Promise<{ parts: number }> {
  let parts: FullPart[] = [];
  await write(caller, (draft) => fromAnywhere(draft.viewer()), {
    async alongside(tx, { result: viewer }) {
      const { context, principal } = viewer;
      parts = await partsFor(tx, viewer, action, input);
      await inBatches(parts, async (batch) => {
        const where = { id: { in: batch.map(({ id }) => id) } };
        if (action === 'cancel') await cancelParts(tx, where, `${principal.name} cancelled it.`, context.now);
        else
          await tx.intentPart.updateMany({
            where,
            data: { status: 'waiting', attempts: 0, note: null, dueAt: context.now },
          });
        return [];
      });
      const requestId = parts[0]?.intent.requestId;
      if (requestId) await concludeRequest(tx, context, requestId);
    },
  });
  return { parts: parts.length };
}
