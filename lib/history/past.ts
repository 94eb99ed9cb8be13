import { z } from 'zod';
import { contextOf } from '@/lib/evaluator/context';
import { fail, GrantlineError, isGrantlineError } from '@/lib/evaluator/errors';
import { PastViewer } from '@/lib/evaluator/past-viewer';
import { minuteOf } from '@/lib/evaluator/words';
import type { Reader } from '@/lib/gate/gate';
import { isoTime } from '@/lib/iso-time';
import type { Question } from '@/lib/questions/question';
import { NO_RECORD } from './no-record';
import { stateAt } from './past-state';

const LATEST_TIME = Date.UTC(9999, 11, 31);

/** Milliseconds since the epoch, or ISO 8601. */
export const timeField = z
  .union(
    [
      z.int(),
      z
        .string()
        .regex(/^\d{11,15}$/)
        .transform(Number),
      isoTime,
    ],
    {
      error: 'Give a date or a time with its offset, such as 2030-01-31T17:00:00Z',
    },
  )
  .pipe(z.number().min(0).max(LATEST_TIME));
export const revisionField = z.coerce.number<number | string>().int().min(0);

/** To spread into the input of a question that can be asked of the past. */
export const whenFields = { at: timeField.optional(), revision: revisionField.optional() };

export interface When {
  at?: number;
  revision?: number;
}

/** The revision that was the head at an instant. */
export interface Moment {
  revision: number;
  at: number;
}

export function isPresent({ at, revision }: When): boolean {
  return at === undefined && revision === undefined;
}

export async function momentOf({ store, state, viewer }: Reader, when: When): Promise<Moment> {
  const { at, revision } = when;
  if (isPresent(when)) return { revision: state.revision, at: viewer.context.now };
  if (at !== undefined && revision !== undefined) fail('INVALID', 'Give a time or a revision, and not both.');
  if (revision !== undefined && revision > state.revision) fail('NOT_FOUND', `There is no revision ${revision} yet.`);
  const found = await store.db.revision.findFirst({
    where: at === undefined ? { id: revision } : { at: { lte: at }, id: { lte: state.revision } },
    orderBy: [{ at: 'desc' }, { id: 'desc' }],
  });
  if (!found) fail('NOT_FOUND', `${NO_RECORD} that time: it lies before this installation was set up.`);
  return { revision: found.id, at: at ?? Number(found.at) };
}

/** Runs `work` on the present minus the later revisions, with the caller's present rights. */
export async function withMoment<Result>(
  reader: Reader,
  moment: Moment,
  work: (past: Reader) => Result | Promise<Result>,
): Promise<Result> {
  const state = await stateAt(reader, moment.revision);
  const context = contextOf(state, moment.at, reader.viewer.context.workspace?.name);
  return work({ ...reader, state, viewer: new PastViewer(context, reader.viewer) });
}

/** Lets a read be asked of another time. Its answer gains `asOf`, which is null for the present. */
export function atAnyTime<Input, Answer extends object>(
  run: (reader: Reader, input: Input) => Answer | Promise<Answer>,
): (reader: Reader, input: Input & When) => Promise<Answer & { asOf: Moment | null }> {
  return async (reader, input) => {
    if (isPresent(input)) return { ...(await run(reader, input)), asOf: null };
    const asOf = await momentOf(reader, input);
    try {
      return { ...(await withMoment(reader, asOf, (past) => run(past, input))), asOf };
    } catch (error) {
      if (!isGrantlineError(error) || !error.code.endsWith('NOT_FOUND')) throw error;
      throw new GrantlineError(error.code, `${NO_RECORD} this at ${minuteOf(asOf.at)}. ${error.message}`);
    }
  };
}

/** A question whose input has `whenFields`. */
export function timedQuestion<Schema extends z.ZodObject & z.ZodType<When>, Answer extends object>(
  asked: Question<Schema, Answer>,
): Question<Schema, Answer & { asOf: Moment | null }> {
  return { ...asked, run: atAnyTime<z.output<Schema>, Answer>(asked.run) };
}
