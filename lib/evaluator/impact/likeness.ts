import type { Crowd } from '../census';
import { isAny, type Comparer, type Difference } from './comparer';
import { NO_TERM } from '../crowd-algebra';
import { DirectHoldings } from './direct-holdings';
import type { Grant } from '../facts';
import { givenBy } from '../holding';
import type { Case, Shifts } from './outlook';
import type { Place } from '../place';

/** A case among these siblings. */
interface Amendable {
  readonly each: Case;
  /** On an object where nobody holds anything directly. */
  readonly plain: Difference;
  /** By what is held: who gains and who loses, were everybody to hold just that. Absent if nobody ever does. */
  gaining: Map<number, Crowd> | undefined;
  losing: Map<number, Crowd> | undefined;
}

/**
 * The differences on the siblings of one shape that have no body and did not change. As an `Outlook` does for schemas,
 * it takes an object's own grants only to say which of a few answers applies to whom.
 */
export class Likeness {
  private readonly plain: readonly Difference[];
  private readonly cases: readonly Amendable[];
  private readonly bits: number;
  /** Everyone who differs in any case. */
  private concerned?: Crowd;

  /** `place` is that of any one of the siblings. */
  constructor(
    private readonly comparer: Comparer,
    private readonly place: Place,
    cases: readonly Case[],
    private readonly shifts: Shifts,
  ) {
    this.cases = cases.map((each) => {
      const plain = comparer.differenceOf(each.privilege, shifts(each, 0));
      return { each, plain, gaining: undefined, losing: undefined };
    });
    this.bits = cases.reduce((mask, { bits }) => mask | bits, 0);
    this.plain = this.cases.map(({ plain }) => plain).filter(isAny);
  }

  /**
   * The differences on this owner's objects, by their grants: one and the same list for all whose grants reach no
   * concerned person. Null if a holder has very many such members, or they depend on the side or workspace.
   */
  ofOwner(ownerId: number | null): (grants: readonly Grant[]) => readonly Difference[] | null {
    const { place } = this;
    const [context] = this.comparer.contexts;
    const { owned } = place.shape;
    const holdings = DirectHoldings.of(this.comparer.roster);
    holdings.clear();
    if (ownerId !== null && !this.note(holdings, ownerId, owned)) return () => null;
    const owners = holdings.list();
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

  /** Notes what a holder's concerned members hold. False if they cannot be listed. */
  private note(holdings: DirectHoldings, holderId: number, mask: number): boolean {
    if ((mask & this.bits) === 0) return true;
    const slot = this.comparer.roster.slots.get(holderId);
    if (slot !== undefined) {
      if (this.everyoneConcerned().has(slot)) holdings.add(slot, mask);
      return true;
    }
    const members = this.comparer.membersOf(holderId);
    if (members instanceof Int32Array && members.length === 0) return true;
    return members !== null && holdings.addMembers(members, this.everyoneConcerned(), mask);
  }

  private amendedFor(holdings: DirectHoldings): readonly Difference[] {
    if (holdings.count === 0) return this.plain;
    holdings.findRuns();
    const differences: Difference[] = [];
    let isPlain = true;
    for (const { each, plain, gaining: gainers, losing: losers } of this.cases) {
      const gaining = gainers ? plain.gaining.amended(holdings, each.bits, gainers) : plain.gaining;
      const losing = losers ? plain.losing.amended(holdings, each.bits, losers) : plain.losing;
      const isSame = gaining === plain.gaining && losing === plain.losing;
      isPlain &&= isSame;
      const difference = isSame ? plain : { privilege: plain.privilege, roster: plain.roster, gaining, losing };
      if (isAny(difference)) differences.push(difference);
    }
    return isPlain ? this.plain : differences;
  }

  private everyoneConcerned(): Crowd {
    return (this.concerned ??= this.findConcerned());
  }

  private findConcerned(): Crowd {
    const { algebra, roster } = this.comparer;
    const differing = new Set([NO_TERM]);
    for (const amendable of this.cases) {
      const byHeld = amendable.each.open.map((held) => [held, this.shifts(amendable.each, held)] as const);
      for (const side of ['gaining', 'losing'] as const) {
        const some = byHeld.filter(([, shift]) => shift[side] !== NO_TERM);
        if (some.length > 0) amendable[side] = new Map(some.map(([held, shift]) => [held, shift[side].crowd]));
        for (const [, shift] of some) differing.add(shift[side]);
      }
    }
    const all = [...differing].reduce((some, term) => algebra.inEither(some, term));
    return all === NO_TERM ? roster.blank : all.crowd;
  }
}
