import { z } from 'zod';
import { fromAnywhere } from '@/lib/evaluator/approval';
import { seesStepsOn, type Step } from '@/lib/evaluator/outbox';
import type { State } from '@/lib/evaluator/state/state';
import { comment } from '@/lib/export/format';
import { databricksSql } from '@/lib/export/sql';
import { read, type Caller, type Reader } from '@/lib/gate/gate';
import type { Waiting } from '@/lib/gate/intent';
import { OPEN, stepOf } from '@/lib/gate/parts';
import { question } from '@/lib/questions/question';
import { inBatches } from '@/lib/store/batches';
import { upstreamSettings } from '../settings';
import { changeIdField, isShown } from './list';
import { differencesFor, afterSteps } from './steps';

const UNREAD =
  "Upstream's present grants could not be read, and REVOKE ALL PRIVILEGES takes others with it. Ask for this SQL again, or check these statements there. They go by the last sync:";

/** Without either, it is for everything that is open. */
export const handOverInput = z.strictObject({ change: changeIdField.optional(), request: changeIdField.optional() });

export interface HandOver {
  /** How many open parts it covers. */
  parts: number;
  /** Empty when the mirror shows that upstream need do nothing, as when only an end date changes. */
  sql: string;
}

/** Worked out when it is asked for, since a revoke of ALL PRIVILEGES must grant again what upstream holds just then. */
export async function handOver(reader: Reader, { change, request }: z.output<typeof handOverInput>): Promise<HandOver> {
  const viewer = fromAnywhere(reader.viewer);
  const { intentPart } = reader.store.db;
  const found = await intentPart.findMany({
    where: { ...OPEN, intentId: change, ...(request !== undefined && { intent: { requestId: request } }) },
    include: { intent: true },
    orderBy: { id: 'asc' },
  });
  // What a revoke grants again tells of other grants.
  const parts = found.filter((part) => {
    const object = reader.state.securables.get(part.securableId);
    if (object && !viewer.sees(object)) return false;
    return part.action === 'revoke' ? seesStepsOn(viewer, part.securableId) : isShown(viewer, part);
  });
  // Run by hand, these would never end: with writing on, only what Grantline has sent is taken for its own.
  const isWriting = upstreamSettings(process.env)?.write === true;
  const steps = parts
    .map(stepOf)
    .filter(({ expiresAt }) => expiresAt === null || (!isWriting && expiresAt > reader.store.now()));
  // Or this would grant again what an earlier change is taking away.
  const earlierRevokes = await inBatches([...new Set(parts.map(({ securableId }) => securableId))], (ids) =>
    intentPart.findMany({ where: { ...OPEN, securableId: { in: ids }, action: 'revoke', id: { lt: parts[0]?.id } } }),
  );
  const statements = (state: State, taken: readonly Step[]): Promise<string> =>
    afterSteps(state, earlierRevokes.map(stepOf), async (draft) =>
      databricksSql(await differencesFor(draft.state, taken)),
    );

  const sweeping = steps.filter(({ action, privilege }) => action === 'revoke' && privilege === 'ALL PRIVILEGES');
  const sweptIds = new Set(sweeping.map(({ securableId }) => securableId));
  if (sweptIds.size === 0) return { parts: parts.length, sql: await statements(reader.state, steps) };
  // Loaded late, so that the command line starts without the connector.
  const { withPresentGrants } = await import('./present-grants');
  return withPresentGrants(reader, sweptIds, async (state, readIds) => {
    const isSure = ({ securableId }: Step): boolean => !sweptIds.has(securableId) || readIds.has(securableId);
    const sure = await statements(state, steps.filter(isSure));
    const unsure = await statements(
      state,
      steps.filter((step) => !isSure(step)),
    );
    const withheld = unsure === '' ? [] : [UNREAD, ...unsure.split('\n')].map((line) => comment('--', line));
    return { parts: parts.length, sql: [sure, ...withheld].filter(Boolean).join('\n') };
  });
}

/** For the reply to the write that has just left a change for upstream. */
export async function sqlFor(caller: Caller, { id }: Waiting): Promise<string> {
  // From the environment, which the server and the command line share.
  const settings = upstreamSettings(process.env);
  if (settings && !settings.write) {
    const { lookBeforeHandOver } = await import('./look');
    await lookBeforeHandOver(caller.store, settings, id);
  }
  return (await read(caller, (reader) => handOver(reader, { change: id }))).sql;
}

export const handOverQuestion = question({
  input: handOverInput,
  run: handOver,
  table: ({ sql }) => ({ columns: ['Statement'], rows: sql === '' ? [] : sql.split('\n').map((line) => [line]) }),
});
