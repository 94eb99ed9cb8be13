import fc from 'fast-check';

const SIDES = 1_000_000;

/** Random numbers drawn ahead, so that a generator can choose among things that exist only once it runs. */
export class Dice {
  private used = 0;

  constructor(private readonly rolls: readonly number[]) {}

  private roll(): number {
    const { rolls } = this;
    return (rolls[this.used % rolls.length]! + 7919 * Math.floor(this.used++ / rolls.length)) % SIDES;
  }

  chance(probability: number): boolean {
    return this.roll() < probability * SIDES;
  }

  /** Undefined for an empty list. */
  maybe<Item>(items: readonly Item[]): Item | undefined {
    return items[this.roll() % items.length];
  }

  pick<Item>(items: readonly Item[]): Item {
    return this.maybe(items) as Item;
  }

  /** Nearly always one of `likely`. */
  mostly<Item>(likely: readonly Item[], others: readonly Item[]): Item {
    return this.pick(likely.length > 0 && this.chance(0.88) ? likely : others);
  }
}

const rolls = fc.noShrink(fc.array(fc.nat(SIDES - 1), { minLength: 24, maxLength: 24 }));

/** One set of rolls for each move. A failing case shrinks by losing moves. */
export const moves = (maxLength: number, minLength = 0): fc.Arbitrary<number[][]> =>
  fc.noBias(fc.array(rolls, { minLength, maxLength, size: 'max' }));

/** `PROOF_SEED` and `PROOF_EFFORT` (a multiple of the usual number of runs) are for hunting. */
export const runs = (count: number): { seed: number; numRuns: number } => ({
  seed: Number(process.env.PROOF_SEED ?? 1),
  numRuns: count * Number(process.env.PROOF_EFFORT ?? 1),
});
