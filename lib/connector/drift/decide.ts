import { z } from 'zod';
import { detailFields, previewOf, requireImpact, type Preview } from '@/lib/access/preview';
import type { Draft } from '@/lib/commands/draft';
import { runCommands } from '@/lib/commands/run';
import { enforce } from '@/lib/evaluator/authority';
import { fail } from '@/lib/evaluator/errors';
import { write, type Caller } from '@/lib/gate/gate';
import type { Db } from '@/lib/store/db';
import type { Store } from '@/lib/store/store';
import { replyOf, type WriteReply } from '@/lib/gate/reply';
import { changesOf, driftIdField, findDrift, obstacleToRevert, refusalToDecide, type DriftRow } from './drift';
import type { DriftStatus } from './statuses';
import { commandsFor, undoOf } from './undo';

export const acceptDriftInput = z.strictObject({ ids: z.array(driftIdField).min(1).max(500) });

export const revertDriftInput = z.strictObject({
  id: driftIdField,
  dryRun: z.boolean().optional(),
  /** The `digest` of a dry run's impact. If the impact differs by now, nothing is saved. */
  digest: z.string().max(255).optional(),
  ...detailFields,
});

interface Decision {
  deciderName: string;
  decidedAt: number;
}

function decisionIn(draft: Draft): Decision {
  return { deciderName: draft.viewer().principal.name, decidedAt: draft.now };
}

async function openDrift({ store }: Caller, draft: Draft, id: number): Promise<DriftRow> {
  const drift = await findDrift(store.db, draft.viewer(), id);
  const refusal = refusalToDecide(draft.viewer(), drift);
  if (refusal && (drift.status === 'accepted' || drift.status === 'reverted')) fail('CONFLICT', refusal);
  enforce(refusal);
  return drift;
}

async function mark(tx: Db, ids: number[], status: DriftStatus, decision: Decision): Promise<void> {
  const where = { id: { in: ids }, status: { in: ['open', 'reverting'] } };
  const { count } = await tx.drift.updateMany({ where, data: { status, ...decision } });
  if (count < ids.length) fail('CONFLICT', 'Someone else has just decided this drift.');
}

/** Takes drift off the list, all of it or none. No access changes. */
export async function acceptDrift(
  caller: Caller,
  input: z.output<typeof acceptDriftInput>,
): Promise<{ accepted: number }> {
  const ids = [...new Set(input.ids)];
  const plan = async (draft: Draft): Promise<Decision> => {
    for (const id of ids) await openDrift(caller, draft, id);
    return decisionIn(draft);
  };
  await write(caller, plan, { alongside: (tx, { result }) => mark(tx, ids, 'accepted', result) });
  return { accepted: ids.length };
}

/** Asks upstream to take a drift back, in the caller's name and with the caller's rights. */
export async function revertDrift(
  caller: Caller,
  input: z.output<typeof revertDriftInput>,
): Promise<WriteReply & { impact?: Preview }> {
  const { id, dryRun, digest } = input;
  const plan = async (draft: Draft): Promise<{ decision: Decision; impact?: Preview }> => {
    const decision = decisionIn(draft);
    const undo = undoOf(draft.state, await changesOf(caller.store.db, await openDrift(caller, draft, id)));
    const obstacle = obstacleToRevert(draft.viewer(), undo);
    if (obstacle) fail('CONFLICT', obstacle);
    await runCommands(draft, commandsFor(draft.state, undo, draft.now));
    if (digest !== undefined) await requireImpact(draft, digest);
    return { decision, impact: dryRun ? await previewOf(draft, input) : undefined };
  };
  const written = await write(caller, plan, {
    dryRun,
    reason: 'Reverted a change that was made outside Grantline',
    alongside: (tx, { result }) => mark(tx, [id], 'reverting', result.decision),
  });
  return { ...(await replyOf(caller, written)), impact: written.result.impact };
}

/** Closes the drift whose revert has reached upstream. What could not be carried there keeps it open. */
export async function closeReverted(store: Store): Promise<void> {
  for (const drift of await store.db.drift.findMany({ where: { status: 'reverting' } })) {
    const changes = await changesOf(store.db, drift);
    const status = await store.read((state): DriftStatus => {
      const undo = undoOf(state, changes);
      if (commandsFor(state, undo, store.now()).length > 0) return 'reverting';
      return undo.every(({ type }) => type === 'grant') ? 'reverted' : 'open';
    });
    if (status === 'reverting') continue;
    await store.transaction((tx) =>
      tx.drift.updateMany({ where: { id: drift.id, status: 'reverting' }, data: { status } }),
    );
  }
}
