import { AmendedCrowd } from './amended-crowd';
import { addMembers, type Census, type Crowd, type Members, type Roster } from '../census';
import type { Context } from '../context';
import { NO_TERM, type CrowdAlgebra, type Term } from '../crowd-algebra';
import type { Securable } from '../facts';
import { bitOf, type Need } from '../holding';
import { ANY_WORKSPACE, PLAIN_WORKSPACE } from '../identities';
import { memo } from '../memo';
import { placeOf, type Place } from '../place';
import type { Privilege } from '../privileges';
import { waysTo } from '../requirements';
import type { Shape } from '../shapes';
import type { Sides } from './stake';
import { Crowds, type Supposition } from '../who-can';

/** Who gains and who loses the use of one privilege. */
export interface Difference {
  readonly privilege: Privilege;
  /** What numbers the people of both crowds. */
  readonly roster: Roster;
  readonly gaining: AmendedCrowd;
  readonly losing: AmendedCrowd;
}

/** The same, before it is counted. */
export interface Shift {
  readonly gaining: Term;
  readonly losing: Term;
}

export const NO_SHIFT: Shift = { gaining: NO_TERM, losing: NO_TERM };

export function isAny({ gaining, losing }: Difference): boolean {
  return gaining.size + losing.size > 0;
}

function areSame(a: Members, b: Members): boolean {
  if (a === b) return true;
  if (!(a instanceof Int32Array)) return !(b instanceof Int32Array) && a.equals(b);
  return b instanceof Int32Array && a.length === b.length && a.every((slot, at) => slot === b[at]);
}

/** Asks who can before and after, among the people of one roster. */
export class Comparer {
  readonly roster: Roster;
  readonly algebra: CrowdAlgebra;
  private readonly crowds: Sides<Crowds>;
  private readonly members = new Map<number, Members | null>();
  private readonly resting = new WeakMap<ReadonlySet<string>, Map<Shape, Privilege[]>>();

  constructor(
    readonly contexts: Sides<Context>,
    private readonly censuses: Sides<Census>,
  ) {
    this.roster = censuses[0].roster;
    const before = new Crowds(contexts[0], censuses[0]);
    this.algebra = before.algebra;
    this.crowds = [before, new Crowds(contexts[1], censuses[1], before)];
  }

  /** `suspected` are the privileges whose holders may differ on the object or above it. */
  differences(objects: Sides<Securable | undefined>, suspected: ReadonlySet<string>): Difference[] {
    const [was, is] = this.contexts.map(({ state }, side) => objects[side] && placeOf(state, objects[side]));
    const privileges = [was, is].flatMap((place) => (place ? this.restingOn(suspected, place) : []));
    return [...new Set(privileges)]
      .map((privilege) => this.differenceOf(privilege, this.shift(privilege, [was, is])))
      .filter(isAny);
  }

  shift(privilege: Privilege, places: Sides<Place | undefined>, supposed?: Supposition): Shift {
    const [was, is] = this.crowds.map((crowds, side) => {
      const place = places[side];
      return place?.shape.actions.includes(privilege) ? crowds.termFor(privilege, place, supposed) : NO_TERM;
    }) as [Term, Term];
    return { gaining: this.algebra.onlyIn(is, was), losing: this.algebra.onlyIn(was, is) };
  }

  differenceOf(privilege: Privilege, { gaining, losing }: Shift): Difference {
    return { privilege, roster: this.roster, gaining: AmendedCrowd.of(gaining), losing: AmendedCrowd.of(losing) };
  }

  /** What can be done to an object with the help of a suspected privilege. It is the same for all of one shape. */
  restingOn(suspected: ReadonlySet<string>, place: Place): Privilege[] {
    if (this.roster.people.length === 0) return [];
    const byShape = this.resting.get(suspected) ?? new Map<Shape, Privilege[]>();
    this.resting.set(suspected, byShape);
    return memo(byShape, place.shape, () => place.shape.actions.filter((each) => this.restsOn(suspected, place, each)));
  }

  /** Whether using a privilege needs a suspected one, for someone who has `held` on the object itself on both sides. */
  restsOn(suspected: ReadonlySet<string>, place: Place, privilege: Privilege, held = 0): boolean {
    const isOpen = (need: Need): boolean =>
      suspected.has(need.privilege) && !(need.place === place && bitOf(need) & held);
    return (
      suspected.has('ALL PRIVILEGES') ||
      waysTo(this.contexts[0].state, place, privilege).some((way) => way.some(isOpen))
    );
  }

  /** Those whom grants to these principals reach; null if that depends on the side or the workspace. */
  everyoneIn(principalIds: readonly number[]): Term | null {
    let crowd: Crowd | undefined;
    for (const id of principalIds) {
      const slot = this.roster.slots.get(id);
      const members = slot === undefined ? this.membersOf(id) : Int32Array.of(slot);
      if (!members) return null;
      if (!(members instanceof Int32Array) && !crowd) crowd = members.clone();
      else if (!(members instanceof Int32Array) || members.length > 0)
        addMembers((crowd ??= this.roster.nobody()), members);
    }
    return crowd ? this.algebra.termOf(crowd) : NO_TERM;
  }

  /** Those whom a grant to a principal outside the roster reaches; null if that depends on the side or the workspace. */
  membersOf(principalId: number): Members | null {
    const { censuses } = this;
    if (censuses[0] === censuses[1] && censuses[0].homes.length === 0)
      return censuses[0].membersOfGroup(this.contexts[0].state, principalId, PLAIN_WORKSPACE);
    let members = this.members.get(principalId);
    if (members === undefined) this.members.set(principalId, (members = this.findMembers(principalId)));
    return members;
  }

  private findMembers(principalId: number): Members | null {
    const { contexts, censuses } = this;
    const [first, ...others] = censuses.flatMap((census, side) =>
      (census.homes.length > 0 ? [ANY_WORKSPACE, PLAIN_WORKSPACE] : [ANY_WORKSPACE]).map((workspaceId) =>
        census.membersOfGroup((contexts[side] as Context).state, principalId, workspaceId),
      ),
    ) as [Members, ...Members[]];
    return others.every((members) => areSame(first, members)) ? first : null;
  }
}
