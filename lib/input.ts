import type { z } from 'zod';
import { fail } from '@/lib/evaluator/errors';

const SHOWN_ISSUES = 3;

/** `INVALID`, naming each bad field, unless the value fits. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues
    .slice(0, SHOWN_ISSUES)
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}.` : `${message}.`));
  return fail('INVALID', problems.join(' '));
}
