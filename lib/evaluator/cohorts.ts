import type { Securable } from './facts';
import { memo } from './memo';

/** Siblings that differ in nothing but their names and paths. Any one speaks for all that have no grants and no body. */
export type Cohort = readonly [Securable, ...Securable[]];

/** Kept with the list itself, which the state replaces when a child changes. */
const known = new WeakMap<readonly Securable[], Cohorts>();

export class Cohorts {
  /** One sibling for each sort of cohort, where owners differ only in being known or not. */
  readonly samples: readonly Securable[];
  private cohorts?: readonly Cohort[];
  private lastSelection?: { key: string; members: readonly Securable[] };

  private constructor(private readonly siblings: readonly Securable[]) {
    const samples: Securable[] = [];
    for (const object of siblings) {
      const isLike = (sample: Securable): boolean =>
        areAlike(sample, object) && (sample.ownerId === null) === (object.ownerId === null);
      if (!samples.some(isLike)) samples.push(object);
    }
    // A grown array has spare room, and there is one for each schema.
    this.samples = samples.slice();
  }

  get all(): readonly Cohort[] {
    return (this.cohorts ??= cohortsIn(this.siblings));
  }

  /** `siblings` must never change afterwards. Each cohort keeps their order. */
  static of(siblings: readonly Securable[]): Cohorts {
    let cohorts = known.get(siblings);
    if (!cohorts) known.set(siblings, (cohorts = new Cohorts(siblings)));
    return cohorts;
  }

  /** The members of the cohorts whose first passes the test, in their order. Asking again gives the same list. */
  where(test: (first: Securable) => boolean): readonly Securable[] {
    const chosen = this.all.filter(([first]) => test(first));
    if (chosen.length === this.all.length) return this.siblings;
    if (chosen.length <= 1) return chosen[0] ?? [];
    const key = chosen.map(([{ id }]) => id).join();
    if (this.lastSelection?.key !== key) {
      const members = new Set(chosen.flat());
      this.lastSelection = { key, members: this.siblings.filter((object) => members.has(object)) };
    }
    return this.lastSelection.members;
  }
}

function cohortsIn(siblings: readonly Securable[]): Cohort[] {
  const byOwner = new Map<number | null, [Securable, ...Securable[]][]>();
  for (const object of siblings) {
    const cohorts = memo(byOwner, object.ownerId, () => []);
    const cohort = cohorts.find(([first]) => areAlike(first, object));
    if (cohort) cohort.push(object);
    else cohorts.push([object]);
  }
  const all = [...byOwner.values()].flat();
  return all.length === 1 ? [siblings as Cohort] : all.map((cohort) => cohort.slice() as unknown as Cohort);
}

function areAlike(a: Securable, b: Securable): boolean {
  return (
    a.kind === b.kind &&
    a.subtype === b.subtype &&
    a.isolated === b.isolated &&
    a.sourcesUnknown === b.sourcesUnknown &&
    a.filtered === b.filtered
  );
}
