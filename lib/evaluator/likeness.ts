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
      return { privilege, bits, byHeld: new Map([[0, comparer.difference(privilege, places, 0)]]) };
    });
    this.bits = this.cases.reduce((mask, { bits }) => mask | bits, 0);
    this.plain = this.cases.map(({ byHeld }) => byHeld.get(0) as Difference).filter(isAny);
  }

  /** One and the same list for all that come out plain. Null if a holder's members depend on the side or workspace. */
  differencesOn({ id, ownerId }: Securable): readonly Difference[] | null {
    const {
      comparer,
      places: [place],
    } = this;
    const [context] = comparer.contexts;
    const { heldBy } = comparer;
    const holding: number[] = [];
    const note = (holderId: number, mask: number): boolean => {
      const members = mask & this.bits ? comparer.membersOf(holderId) : undefined;
      if (!members?.length) return members !== null;
      // Read in place: this loop runs for each member of each grantee of each table.
      const { words } = (this.concerned ??= this.findConcerned());
      for (let at = 0; at < members.length; at++) {
        const slot = members[at] as number;
        if (((words[slot >>> 5] as number) & (1 << slot)) === 0) continue;
        if (heldBy[slot] === 0) holding.push(slot);
        heldBy[slot] = (heldBy[slot] as number) | mask;
      }
      return true;
    };
    const isKnown =
      (ownerId === null || note(ownerId, place.shape.owned)) &&
      context.state.grantsOn(id).every((grant) => note(grant.granteeId, givenBy(grant, place, context)));
    const differences = isKnown ? this.amendedFor(holding) : null;
    for (const slot of holding) heldBy[slot] = 0;
    return differences;
  }

  private amendedFor(holding: readonly number[]): readonly Difference[] {
    if (holding.length === 0) return this.plain;
    const { heldBy } = this.comparer;
    let isPlain = true;
    const differences = this.cases.map(({ bits, byHeld }): Difference => {
      const plain = byHeld.get(0) as Difference;
      const answerFor = (slot: number): Difference => byHeld.get((heldBy[slot] as number) & bits) as Difference;
      const gaining = plain.gaining.amended(holding, (slot) => answerFor(slot).gaining.shared.has(slot));
      const losing = plain.losing.amended(holding, (slot) => answerFor(slot).losing.shared.has(slot));
      isPlain &&= gaining === plain.gaining && losing === plain.losing;
      return { privilege: plain.privilege, roster: plain.roster, gaining, losing };
    });
    return isPlain ? this.plain : differences.filter(isAny);
  }

  private findConcerned(): Crowd {
    const { comparer, places, suspected } = this;
    const concerned = comparer.roster.nobody();
    for (const { privilege, bits, byHeld } of this.cases) {
      const nobody = { ...(byHeld.get(0) as Difference), gaining: AmendedCrowd.NOBODY, losing: AmendedCrowd.NOBODY };
      for (let held = bits; held > 0; held = (held - 1) & bits)
        byHeld.set(
          held,
          comparer.restsOn(suspected, places[0], privilege, held)
            ? comparer.difference(privilege, places, held)
            : nobody,
        );
      byHeld.forEach(({ gaining, losing }) => concerned.union(gaining.shared).union(losing.shared));
    }
    return concerned;
  }
}
