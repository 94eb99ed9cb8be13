import { AmendedCrowd } from './amended-crowd';
import type { Crowd } from '../census';
import { isAny, type Comparer, type Difference } from './comparer';
import { DirectHoldings } from './direct-holdings';
import type { Grant } from '../facts';
import { bitOf, givenBy } from '../holding';
import type { Place } from '../place';
import { waysTo } from '../requirements';
import type { Sides } from './stake';

/** One privilege that could differ. */
interface Case {
  /** On an object where nobody holds anything directly. */
  readonly plain: Difference;
  /** What of its needs can be held on the object itself. */
  readonly bits: number;
  /** For each subset of those: who gains and who loses, were everybody to hold just that. Absent if nobody ever does. */
  gaining: Map<number, Crowd> | undefined;
  losing: Map<number, Crowd> | undefined;
}

/**
 * The differences on the siblings of one shape that have no body and did not change. To each person, one of them
 * differs from the next only in what they hold on it directly. So the rules are asked once for each thing that could be
 * held, and an object's own grants then only say which of those answers applies to whom.
 */
export class Likeness {
  private readonly plain: readonly Difference[];
  private readonly cases: readonly Case[];
  private readonly bits: number;
  /** Everyone who differs in any case. */
  private concerned?: Crowd;

  /** `places` are those of any one of the siblings. */
  constructor(
    private readonly comparer: Comparer,
    private readonly places: Sides<Place>,
    private readonly suspected: ReadonlySet<string>,
  ) {
    const [place] = places;
    this.cases = comparer.restingOn(suspected, place).map((privilege) => {
      const ways = waysTo(comparer.contexts[0].state, place, privilege);
      const bits = ways.flat().reduce((mask, need) => (need.place === place ? mask | bitOf(need) : mask), 0);
      return { plain: comparer.difference(privilege, places, 0), bits, gaining: undefined, losing: undefined };
    });
    this.bits = this.cases.reduce((mask, { bits }) => mask | bits, 0);
    this.plain = this.cases.map(({ plain }) => plain).filter(isAny);
  }

  /**
   * The differences on this owner's objects, by their grants: one and the same list for all whose grants reach no
   * concerned person. Null if a holder's members depend on the side or workspace.
   */
  ofOwner(ownerId: number | null): (grants: readonly Grant[]) => readonly Difference[] | null {
    const [place] = this.places;
    const [context] = this.comparer.contexts;
    const { owned } = place.shape;
    const holdings = DirectHoldings.of(this.comparer.roster);
    holdings.clear();
    if (ownerId !== null && !this.note(holdings, ownerId, owned)) return () => null;
    const owners = Array.from({ length: holdings.count }, (_, at) => holdings.slots[at] as number);
    const ungranted = this.amendedFor(holdings);
    return (grants) => {
      holdings.clear();
      for (const grant of grants)
        if (!this.note(holdings, grant.granteeId, givenBy(grant, place, context))) return null;
      if (holdings.count === 0) return ungranted;
      for (const slot of owners) holdings.add(slot, owned);
      return this.amendedFor(holdings);
    };
  }

  /** Notes what a holder's concerned members hold. False if they cannot be told. */
  private note(holdings: DirectHoldings, holderId: number, mask: number): boolean {
    if ((mask & this.bits) === 0) return true;
    const slot = this.comparer.roster.slots.get(holderId);
    if (slot !== undefined) {
      if (this.everyoneConcerned().has(slot)) holdings.add(slot, mask);
      return true;
    }
    const members = this.comparer.membersOf(holderId);
    if (members && !(members instanceof Int32Array && members.length === 0))
      holdings.addMembers(members, this.everyoneConcerned(), mask);
    return members !== null;
  }

  private amendedFor(holdings: DirectHoldings): readonly Difference[] {
    if (holdings.count === 0) return this.plain;
    const differences: Difference[] = [];
    let isPlain = true;
    for (const { plain, bits, gaining: gainers, losing: losers } of this.cases) {
      const gaining = gainers ? plain.gaining.amended(holdings, bits, gainers) : plain.gaining;
      const losing = losers ? plain.losing.amended(holdings, bits, losers) : plain.losing;
      isPlain &&= gaining === plain.gaining && losing === plain.losing;
      const difference = { privilege: plain.privilege, roster: plain.roster, gaining, losing };
      if (isAny(difference)) differences.push(difference);
    }
    return isPlain ? this.plain : differences;
  }

  private everyoneConcerned(): Crowd {
    return (this.concerned ??= this.findConcerned());
  }

  private findConcerned(): Crowd {
    const differing = new Set<Crowd>();
    for (const each of this.cases) {
      const byHeld = this.differencesByHeld(each);
      for (const side of ['gaining', 'losing'] as const) {
        const some = byHeld.map(([, difference]) => difference[side]).filter(({ size }) => size > 0);
        if (some.length > 0) each[side] = new Map(byHeld.map(([held, difference]) => [held, difference[side].shared]));
        for (const { shared } of some) differing.add(shared);
      }
    }
    const [first = this.comparer.roster.nobody(), ...others] = differing;
    return others.reduce((all, crowd) => all.new_union(crowd), first);
  }

  private differencesByHeld({ plain, bits }: Case): [held: number, Difference][] {
    const { comparer, places, suspected } = this;
    const nobody = { ...plain, gaining: AmendedCrowd.NOBODY, losing: AmendedCrowd.NOBODY };
    const byHeld: [number, Difference][] = [[0, plain]];
    for (let held = bits; held > 0; held = (held - 1) & bits) {
      const couldDiffer = comparer.restsOn(suspected, places[0], plain.privilege, held);
      byHeld.push([held, couldDiffer ? comparer.difference(plain.privilege, places, held) : nobody]);
    }
    return byHeld;
  }
}
