import { NO_SHIFT, type Comparer, type Shift } from './comparer';
import type { Term } from '../crowd-algebra';
import { bitOf, groundsAt, inheritedBitOf, ownGroundsFor, type Ground, type Need } from '../holding';
import { memo } from '../memo';
import type { Place } from '../place';
import type { Privilege } from '../privileges';
import { waysTo } from '../requirements';
import type { Sides } from './stake';

/** One privilege that could differ. */
export interface Case {
  readonly privilege: Privilege;
  /** What of its needs can be held on the object itself. */
  readonly bits: number;
  /** The subsets of those that leave it open to a difference. */
  readonly open: readonly number[];
}

/** Who gains and who loses on the objects in one container, were everybody to hold just `held` on them. */
export type Shifts = (each: Case, held: number) => Shift;

/** Those who meet one need by what they hold on a schema. */
interface Meeting {
  readonly bit: number;
  readonly people: Term;
}

/**
 * What could differ on objects of one shape that did not change. To each person, one schema of a catalog differs from the
 * next only in what they hold on it directly. So the rules are asked once for each thing that could be held there, and a
 * schema's own grants then only say which of those answers applies to whom.
 */
export class Outlook {
  readonly cases: readonly Case[];
  /** The needs that grants on the object's schema can meet. */
  private readonly needs: readonly Need[];
  /** For each case, by what is held on the object and then on its schema. */
  private readonly supposed = new Map<string, Shift>();
  private readonly distinct: Term[] = [];

  /** `places` are those of any one such object. */
  constructor(
    private readonly comparer: Comparer,
    private readonly places: Sides<Place>,
    suspected: ReadonlySet<string>,
  ) {
    const [place] = places;
    const needs = new Map<number, Need>();
    this.cases = comparer.restingOn(suspected, place).map((privilege) => {
      let bits = 0;
      for (const need of waysTo(comparer.contexts[0].state, place, privilege).flat()) {
        if (need.place === place) bits |= bitOf(need);
        if (need.place === place.parent || (need.place === place && inheritedBitOf(need) !== 0))
          needs.set(bitOf(need), need);
      }
      return {
        privilege,
        bits,
        open: subsetsOf(bits).filter((held) => comparer.restsOn(suspected, place, privilege, held)),
      };
    });
    this.needs = [...needs.values()];
  }

  /** From the rules themselves, for the siblings of any object with the same suspected privileges. */
  beside(places: Sides<Place>): Shifts {
    return ({ privilege, open }, own) =>
      open.includes(own) ? this.comparer.shift(privilege, places, { own }) : NO_SHIFT;
  }

  /** For an unchanged schema of the same catalog. Null if its holders' members depend on the side or workspace. */
  inSchema(schema: Place): Shifts | null {
    const meetings: Meeting[] = [];
    for (const need of this.needs) {
      const people = this.comparer.everyoneIn(this.groundsOn(schema, need).map(({ holderId }) => holderId));
      if (!people) return null;
      if (people.size !== 0) meetings.push({ bit: bitOf(need), people });
    }
    const { algebra } = this.comparer;
    return (each, own) => {
      if (!each.open.includes(own)) return NO_SHIFT;
      const from = (at: number, onSchema: number): Shift => {
        const meeting = meetings[at];
        if (!meeting) return this.supposing(each, own, onSchema);
        const [yes, no] = [from(at + 1, onSchema | meeting.bit), from(at + 1, onSchema)];
        return {
          gaining: algebra.choice(meeting.people, yes.gaining, no.gaining),
          losing: algebra.choice(meeting.people, yes.losing, no.losing),
        };
      };
      return from(0, 0);
    };
  }

  private groundsOn(schema: Place, need: Need): Ground[] {
    const [context] = this.comparer.contexts;
    return need.place === this.places[0]
      ? groundsAt(context, schema, inheritedBitOf(need))
      : ownGroundsFor(context, { place: schema, privilege: need.privilege });
  }

  private supposing(each: Case, own: number, onSchema: number): Shift {
    return memo(this.supposed, `${each.privilege} ${own} ${onSchema}`, () => {
      const { gaining, losing } = this.comparer.shift(each.privilege, this.places, { own, onSchema });
      return { gaining: this.firstLike(gaining), losing: this.firstLike(losing) };
    });
  }

  /** Equal crowds become one term, so that each schema works out what follows from them only once. */
  private firstLike(term: Term): Term {
    if (term.size === 0 || this.distinct.includes(term)) return term;
    const first = this.distinct.find(({ crowd }) => crowd.equals(term.crowd));
    if (!first) this.distinct.push(term);
    return first ?? term;
  }
}

function subsetsOf(bits: number): number[] {
  const subsets = [0];
  for (let held = bits; held > 0; held = (held - 1) & bits) subsets.push(held);
  return subsets;
}
