import { isGrantlineError } from '@/lib/evaluator/errors';

/** How the message begins when a question reaches back before its facts were recorded. */
export const NO_RECORD = 'There is no record of';

export function isNoRecord(error: unknown): boolean {
  return isGrantlineError(error) && error.message.startsWith(NO_RECORD);
}
