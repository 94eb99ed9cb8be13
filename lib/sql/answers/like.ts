import { fail } from '@/lib/evaluator/errors';

const MAX_PATTERN_LENGTH = 1000;

/** The pattern of `SHOW ... LIKE`: without case, with `*` or `%` for any characters and `|` between alternatives. */
export function likeMatcher(pattern = '*'): (name: string) => boolean {
  if (pattern.length > MAX_PATTERN_LENGTH) fail('INVALID', `A pattern has at most ${MAX_PATTERN_LENGTH} characters.`);
  const alternatives = pattern
    .toLowerCase()
    .split('|')
    .map((alternative) => alternative.trim().split(/[*%]/));
  return (name) => alternatives.some((pieces) => fits(name.toLowerCase(), pieces));
}

/** Not a regular expression, which could backtrack for ever on many stars. */
function fits(name: string, [first = '', ...rest]: readonly string[]): boolean {
  const last = rest.pop();
  if (last === undefined) return name === first;
  if (!name.startsWith(first)) return false;
  let at = first.length;
  for (const piece of rest) {
    const found = name.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return name.length - last.length >= at && name.endsWith(last);
}
