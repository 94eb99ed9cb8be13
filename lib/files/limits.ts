import { fail } from '@/lib/evaluator/errors';

/** Both are for all the files of one import together. */
export const MAX_MEGABYTES = 200;
export const MAX_LINES = 1_500_000;

export const LIMIT_IN_WORDS = `${MAX_LINES.toLocaleString('en')} lines and ${MAX_MEGABYTES} MB`;

function refuse(): never {
  return fail('INVALID', `One import takes up to ${LIMIT_IN_WORDS}, and this is more. Import it in parts.`);
}

export function requireFewBytes(sizes: readonly number[]): void {
  if (sizes.reduce((sum, size) => sum + size, 0) > MAX_MEGABYTES * 2 ** 20) refuse();
}

export function requireFewLines(texts: readonly string[]): void {
  let lines = 0;
  for (const text of texts) {
    for (let start = 0; start < text.length; start = text.indexOf('\n', start) + 1 || text.length) {
      if (++lines > MAX_LINES) refuse();
    }
  }
}
