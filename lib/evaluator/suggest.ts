import { distance } from 'fastest-levenshtein';

/** The candidate that `typed` is most likely a slip for. `isAllowed` is asked only of the few that come close. */
export function nearest<Candidate>(
  typed: string,
  candidates: Iterable<Candidate>,
  nameOf: (candidate: Candidate) => string,
  isAllowed: (candidate: Candidate) => boolean = () => true,
): Candidate | undefined {
  let best: Candidate | undefined;
  let limit = typed.length <= 3 ? 1 : typed.length <= 8 ? 2 : 3;
  for (const candidate of candidates) {
    const name = nameOf(candidate);
    if (Math.abs(name.length - typed.length) > limit) continue;
    const apart = distance(typed, name);
    if (apart <= limit && isAllowed(candidate)) [best, limit] = [candidate, apart - 1];
  }
  return best;
}

export function didYouMean(name: string | undefined): string {
  return name === undefined ? '' : ` Did you mean ${name}?`;
}
