import { z } from 'zod';
import { fromAnywhere } from '@/lib/evaluator/approval';
import { seesStepsOn } from '@/lib/evaluator/outbox';
import { databricksSql } from '@/lib/export/sql';
import type { Reader } from '@/lib/gate/gate';
import { OPEN, stepOf } from '@/lib/gate/parts';
import { question } from '@/lib/questions/question';
import { inBatches } from '@/lib/store/batches';
import { upstreamSettings } from '../settings';
import { changeIdField, isShown } from './list';
import { differencesFor, afterSteps } from './steps';

/** Without either, it is for everything that is open. */
export const handOverInput = z.strictObject({ change: changeIdField.optional(), request: changeIdField.optional() });

export interface HandOver {
  /** How many open parts it covers. */
  parts: number;
  /** Empty when the mirror shows that upstream need do nothing, as when only an end date changes. */
  sql: string;
}

/** Worked out when it is asked for, since what a revoke of ALL PRIVILEGES must grant again changes over time. */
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
  const differences = await afterSteps(reader.state, earlierRevokes.map(stepOf), ({ state }) =>
    differencesFor(state, steps),
  );
  return { parts: parts.length, sql: databricksSql(differences) };
}

export const handOverQuestion = question({
  input: handOverInput,
  run: handOver,
  table: ({ sql }) => ({ columns: ['Statement'], rows: sql === '' ? [] : sql.split('\n').map((line) => [line]) }),
});
