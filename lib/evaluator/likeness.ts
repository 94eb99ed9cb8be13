import { AmendedCrowd } from './amended-crowd';
import type { Crowd } from './census';
import { isAny, type Comparer, type Difference } from './comparer';
import type { Securable } from './facts';
import { bitOf, givenBy } from './holding';
import type { Place } from './place';
import type { Privilege } from './privileges';
import { waysTo } from './requirements';
import type { Sides } from './stake';

/** One privilege that could differ. */
interface Case {
  readonly privilege: Privilege;
  /** What of its needs can be held on the object itself. */
  readonly bits: number;
  /** For each subset of those: the difference, were everybody to hold just that on the object. */
  readonly byHeld: Map<number, Difference>;
  /** Whether anyone is on each side of any of those. */
  readonly sides: { gaining: boolean; losing: boolean };
}

/**
 * The differences on the siblings of one shape that have no body and did not change. To each person, one of them
 * differs from the next only in what they hold on it directly. So the rules are asked once for each thing that could be
 * held, and an object's own grants then only say which of those answers applies to whom.
 */
export class Likeness {
  /** On an object where nobody holds anything directly. */
  private readonly plain: readonly Difference[];
  private readonly cases: readonly Case[];
  private readonly bits: number;
  /** Everyone who differs in any case. */
  private concerned?: Crowd;
  /** For the objects whose grants reach none of those. */
  private readonly byOwner = new Map<number | null, readonly Difference[] | null>();

  /** `places` are those of any one of the siblings. */
  constructor(
    private readonly comparer: Comparer,
    private readonly places: Sides<Place>,
    private readonly suspected: ReadonlySet<string>,
  ) {
    const [place] = places;
    this.cases = comparer.restingOn(suspected, place).map((privilege) => {
      const own = waysTo(comparer.contexts[0].state, place, privilege)
        .flat()
        .filter((need) => need.place === place);
      const bits = own.reduce((mask, need) => mask | bitOf(need), 0);
      const byHeld = new Map([[0, comparer.difference(privilege, places, 0)]]);
      return { privilege, bits, byHeld, sides: { gaining: false, losing: false } };
    });
    this.bits = this.cases.reduce((mask, { bits }) => mask | bits, 0);
    this.plain = this.cases.map(({ byHeld }) => byHeld.get(0) as Difference).filter(isAny);
  }

  /** One and the same list for all that come out alike. Null if a holder's members depend on the side or workspace. */
  differencesOn({ id, ownerId }: Securable): readonly Difference[] | null {
    const [place] = this.places;
    const [context] = this.comparer.contexts;
    const holding: number[] = [];
    let isKnown = true;
    for (const grant of context.state.grantsOn(id))
      isKnown &&= this.note(grant.granteeId, givenBy(grant, place, context), holding);
    const restsOnOwner = isKnown && holding.length === 0;
    if (restsOnOwner && this.byOwner.has(ownerId)) return this.byOwner.get(ownerId) ?? null;

    isKnown &&= ownerId === null || this.note(ownerId, place.shape.owned, holding);
    const differences = isKnown ? this.amendedFor(holding) : null;
    for (const slot of holding) this.comparer.heldBy[slot] = 0;
    if (restsOnOwner) this.byOwner.set(ownerId, differences);
    return differences;
  }

  /** Notes what a holder's concerned members hold, and adds them to `holding`. False if they cannot be told. */
  private note(holderId: number, mask: number, holding: number[]): boolean {
    const members = mask & this.bits ? this.comparer.membersOf(holderId) : undefined;
    if (!members?.length) return members !== null;
    // Read in place: this loop runs for each member of each grantee of each table.
    const { words } = (this.concerned ??= this.findConcerned());
    const { heldBy } = this.comparer;
    for (let at = 0; at < members.length; at++) {
      const slot = members[at] as number;
      if (((words[slot >>> 5] as number) & (1 << slot)) === 0) continue;
      if (heldBy[slot] === 0) holding.push(slot);
      heldBy[slot] = (heldBy[slot] as number) | mask;
    }
    return true;
  }

  private amendedFor(holding: readonly number[]): readonly Difference[] {
    if (holding.length === 0) return this.plain;
    const { heldBy } = this.comparer;
    let isPlain = true;
    const differences = this.cases.map(({ bits, byHeld, sides }): Difference => {
      const plain = byHeld.get(0) as Difference;
      let [held, answer] = [0, plain];
      const answerFor = (slot: number): Difference => {
        const own = (heldBy[slot] as number) & bits;
        return own === held ? answer : (answer = byHeld.get((held = own)) as Difference);
      };
      let { gaining, losing } = plain;
      if (sides.gaining) gaining = gaining.amended(holding, (slot) => answerFor(slot).gaining.shared.has(slot));
      if (sides.losing) losing = losing.amended(holding, (slot) => answerFor(slot).losing.shared.has(slot));
      isPlain &&= gaining === plain.gaining && losing === plain.losing;
      return { privilege: plain.privilege, roster: plain.roster, gaining, losing };
    });
    return isPlain ? this.plain : differences.filter(isAny);
  }

  private findConcerned(): Crowd {
    const { comparer, places, suspected } = this;
    const concerned = comparer.roster.nobody();
    for (const { privilege, bits, byHeld, sides } of this.cases) {
      const nobody = { ...(byHeld.get(0) as Difference), gaining: AmendedCrowd.NOBODY, losing: AmendedCrowd.NOBODY };
      for (let held = bits; held > 0; held = (held - 1) & bits)
        byHeld.set(
          held,
          comparer.restsOn(suspected, places[0], privilege, held)
            ? comparer.difference(privilege, places, held)
            : nobody,
        );
      for (const difference of byHeld.values()) {
        for (const side of ['gaining', 'losing'] as const) {
          if (difference[side].size === 0) continue;
          sides[side] = true;
          concerned.union(difference[side].shared);
        }
      }
    }
    return concerned;
  }
}
