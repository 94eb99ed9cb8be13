import { z } from 'zod';
import type { Explanation } from '@/lib/evaluator/explain';
import { isGrantlineError, type ErrorCode } from '@/lib/evaluator/errors';
import { notFound } from '@/lib/evaluator/viewer';
import type { Reader } from '@/lib/gate/gate';
import { atAnyTime, whenFields } from '@/lib/history/past';
import { Pacer } from '@/lib/pacer';
import { check, checkInput } from './check';

const MAX_QUESTIONS = 10_000;

const oneQuestion = checkInput.omit({ at: true, revision: true });

export const batchInput = z.strictObject({
  questions: z.array(oneQuestion).max(MAX_QUESTIONS, `A call takes at most ${MAX_QUESTIONS} questions`),
  ...whenFields,
});

/** A question that cannot be answered has no `allowed`, so that it never passes for a no. */
export type BatchAnswer =
  Pick<Explanation, 'allowed' | 'reasons' | 'caveats'> | { error_code: ErrorCode; message: string };

function answer(reader: Reader, question: z.output<typeof oneQuestion>): BatchAnswer {
  // Ahead of `check`, whose search for a near name would be made thousands of times.
  if (!reader.viewer.tryFind(question)) return { error_code: 'NOT_FOUND', message: notFound(question) };
  try {
    const { allowed, reasons, caveats } = check(reader, question);
    return { allowed, reasons, caveats };
  } catch (error) {
    if (!isGrantlineError(error)) throw error;
    return { error_code: error.code, message: error.message };
  }
}

/** The answers are in the order of the questions, and all from one revision. */
export const checkBatch = atAnyTime(async (reader: Reader, { questions }: z.output<typeof batchInput>) => {
  const pacer = new Pacer();
  const items: BatchAnswer[] = [];
  for (const question of questions) {
    items.push(answer(reader, question));
    await pacer.pause();
  }
  return { revision: reader.state.revision, items };
});
