import { emptyCrowd, NOBODY, type Crowd } from '../census';
import { NO_TERM, type Term } from '../crowd-algebra';
import type { DirectHoldings } from './direct-holdings';

/** The most shared crowds that a union keeps from being freed. */
const MOST_PENDING = 4;
const NONE: readonly number[] = [];

/** A crowd told by how it departs from one that many objects share, so that a few exceptions cost a few steps. */
export class AmendedCrowd {
  readonly size: number;

  /** `without` are slots in `shared`, and `besides` slots outside it. */
  private constructor(
    readonly shared: Crowd,
    private readonly sharedSize: number,
    readonly without: readonly number[],
    readonly besides: readonly number[],
  ) {
    this.size = sharedSize - without.length + besides.length;
  }

  static readonly NOBODY = new AmendedCrowd(NOBODY, 0, NONE, NONE);

  static of(term: Term): AmendedCrowd {
    if (term === NO_TERM) return AmendedCrowd.NOBODY;
    return new AmendedCrowd(term.crowd, (term.size ??= term.crowd.size()), NONE, NONE);
  }

  /**
   * The shared crowd, but each who holds any of `bits` is in it only if they are in the crowd for what they hold, where
   * there is one. Itself, if that changes nothing.
   */
  amended({ slots, runs, runCount }: DirectHoldings, bits: number, byHeld: ReadonlyMap<number, Crowd>): AmendedCrowd {
    const { shared } = this;
    let without: number[] | undefined;
    let besides: number[] | undefined;
    for (let run = 0, start = 0; run < runCount; start = runs[2 * run++ + 1] as number) {
      const held = (runs[2 * run] as number) & bits;
      const crowd = held === 0 ? shared : (byHeld.get(held) ?? NOBODY);
      if (crowd === shared) continue;
      for (let at = start, end = runs[2 * run + 1] as number; at < end; at++) {
        const slot = slots[at] as number;
        const was = shared !== NOBODY && shared.has(slot);
        if (was !== (crowd !== NOBODY && crowd.has(slot))) (was ? (without ??= []) : (besides ??= [])).push(slot);
      }
    }
    return without || besides ? new AmendedCrowd(shared, this.sharedSize, without ?? NONE, besides ?? NONE) : this;
  }

  /** Not to be changed. */
  toCrowd(): Crowd {
    if (this.without.length + this.besides.length === 0) return this.shared;
    const crowd = this.shared.clone();
    for (const slot of this.without) crowd.remove(slot);
    for (const slot of this.besides) crowd.add(slot);
    return crowd;
  }
}

/** Everyone in any of some amended crowds. Each shared crowd is gone through once, if those with it come together. */
export class CrowdUnion {
  private readonly known = emptyCrowd();
  /** Empty between calls. */
  private readonly marks = emptyCrowd();
  /** For each shared crowd, who has been left out of it every time. */
  private readonly leftOut = new Map<Crowd, readonly number[]>();

  add({ size, shared, without, besides }: AmendedCrowd): void {
    if (size === 0) return;
    for (const slot of besides) this.known.add(slot);
    if (shared === NOBODY) return;
    const earlier = this.leftOut.get(shared);
    if (!earlier && this.leftOut.size >= MOST_PENDING) this.settle();
    if (earlier?.length !== 0) this.leftOut.set(shared, earlier ? this.inBoth(earlier, without) : without);
  }

  private inBoth(some: readonly number[], others: readonly number[]): number[] {
    const { marks } = this;
    for (const slot of some) marks.add(slot);
    const both = others.filter((slot) => marks.has(slot));
    for (const slot of some) marks.remove(slot);
    return both;
  }

  toCrowd(): Crowd {
    this.settle();
    return this.known;
  }

  private settle(): void {
    for (const [shared, leftOut] of this.leftOut) {
      const unknown = leftOut.filter((slot) => !this.known.has(slot));
      this.known.union(shared);
      for (const slot of unknown) this.known.remove(slot);
    }
    this.leftOut.clear();
  }
}
