import { emptyCrowd, type Crowd } from './census';

/** The most shared crowds that a union keeps from being freed. */
const MOST_PENDING = 16;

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

  /** `crowd` must not change afterwards. */
  static of(crowd: Crowd): AmendedCrowd {
    return new AmendedCrowd(crowd, crowd.size(), [], []);
  }

  static readonly NOBODY = AmendedCrowd.of(emptyCrowd());

  /** The shared crowd, but with each of these slots in it only if `isIn` says so. Itself, if that changes nothing. */
  amended(slots: readonly number[], isIn: (slot: number) => boolean): AmendedCrowd {
    const [without, besides]: [number[], number[]] = [[], []];
    for (const slot of slots) {
      const was = this.shared.has(slot);
      if (was !== isIn(slot)) (was ? without : besides).push(slot);
    }
    return without.length + besides.length === 0
      ? this
      : new AmendedCrowd(this.shared, this.sharedSize, without, besides);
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
  /** For each shared crowd, who has been left out of it every time. */
  private readonly leftOut = new Map<Crowd, readonly number[]>();

  add({ size, shared, without, besides }: AmendedCrowd): void {
    if (size === 0) return;
    for (const slot of besides) this.known.add(slot);
    const earlier = this.leftOut.get(shared);
    if (earlier?.length === 0) return;
    const again = earlier && new Set(without);
    if (!earlier && this.leftOut.size >= MOST_PENDING) this.settle();
    this.leftOut.set(shared, again ? earlier.filter((slot) => again.has(slot)) : without);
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
