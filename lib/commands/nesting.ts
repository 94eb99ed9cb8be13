import { formatCount } from '@/lib/evaluator/words';

/** For groups within each other, and for views and routines on each other. */
export const MAX_LEVELS = 1000;
export const MAX_LEVELS_IN_WORDS = formatCount(MAX_LEVELS);

/**
 * The most steps that can be taken from `start`, or Infinity once that is past the limit. `known` has those worked out
 * before.
 */
export function longestWalk(
  start: number,
  next: (id: number) => number[],
  known = new Map<number, number>(),
  taken = 0,
): number {
  if (taken > MAX_LEVELS) return Infinity;
  let longest = known.get(start);
  if (longest !== undefined) return longest;
  // A cycle that is there already ends the walk, and is not mistaken for depth.
  known.set(start, (longest = 0));
  for (const id of next(start)) longest = Math.max(longest, 1 + longestWalk(id, next, known, taken + 1));
  known.set(start, longest);
  return longest;
}
