import { AmendedCrowd } from './amended-crowd';
import { emptyCrowd, type Census, type Crowd, type Roster } from './census';
import type { Context } from './context';
import type { Securable } from './facts';
import { bitOf, type Need } from './holding';
import { ANY_WORKSPACE, PLAIN_WORKSPACE } from './identities';
import { memo } from './memo';
import { placeOf, type Place } from './place';
import type { Privilege } from './privileges';
import { waysTo } from './requirements';
import type { Shape } from './shapes';
import type { Sides } from './stake';
import { Crowds } from './who-can';

/** Who gains and who loses the use of one privilege. */
export interface Difference {
  readonly privilege: Privilege;
  /** What numbers the people of both crowds. */
  readonly roster: Roster;
  readonly gaining: AmendedCrowd;
  readonly losing: AmendedCrowd;
}

export function isAny({ gaining, losing }: Difference): boolean {
  return gaining.size + losing.size > 0;
}

type Slots = ArrayLike<number>;

/** Kept with the crowds of the census, which outlives a comparison. */
const slotLists = new WeakMap<Crowd, Slots>();

function slotsIn(members: Crowd | number[]): Slots {
  if (Array.isArray(members)) return members;
  if (!slotLists.has(members)) slotLists.set(members, Int32Array.from(members.array()));
  return slotLists.get(members) as Slots;
}

function areSame(a: Slots, b: Slots): boolean {
  return a === b || (a.length === b.length && Array.from(a).every((slot, at) => slot === b[at]));
}

/** Asks who can before and after, among the people of one roster. */
export class Comparer {
  /** Room to note a mask for each person. Whoever writes to it sets it back to zeros. */
  readonly heldBy: Int32Array;
  readonly roster: Roster;
  private readonly crowds: Sides<Crowds>;
  private readonly members = new Map<number, Slots | null>();
  private readonly resting = new WeakMap<ReadonlySet<string>, Map<Shape, Privilege[]>>();

  constructor(
    readonly contexts: Sides<Context>,
    private readonly censuses: Sides<Census>,
  ) {
    this.roster = censuses[0].roster;
    this.heldBy = new Int32Array(this.roster.people.length);
    this.crowds = [new Crowds(contexts[0], censuses[0]), new Crowds(contexts[1], censuses[1])];
  }

  /** `suspected` are the privileges whose holders may differ on the object or above it. */
  differences(objects: Sides<Securable | undefined>, suspected: ReadonlySet<string>): Difference[] {
    const [was, is] = this.contexts.map(({ state }, side) => objects[side] && placeOf(state, objects[side]));
    const privileges = [was, is].flatMap((place) => (place ? this.restingOn(suspected, place) : []));
    return [...new Set(privileges)].map((privilege) => this.difference(privilege, [was, is])).filter(isAny);
  }

  /** With `held`, as if everybody held that on the object itself and nobody anything else. */
  difference(privilege: Privilege, places: Sides<Place | undefined>, held?: number): Difference {
    const [was, is] = this.crowds.map((crowds, side) => {
      const place = places[side];
      return place?.shape.actions.includes(privilege) ? crowds.whoCan(privilege, place, held) : emptyCrowd();
    }) as [Crowd, Crowd];
    const onlyIn = (here: Crowd, there: Crowd): AmendedCrowd =>
      here.difference_size(there) === 0 ? AmendedCrowd.NOBODY : AmendedCrowd.of(here.new_difference(there));
    const [gaining, losing] = was.equals(is)
      ? [AmendedCrowd.NOBODY, AmendedCrowd.NOBODY]
      : [onlyIn(is, was), onlyIn(was, is)];
    return { privilege, roster: this.roster, gaining, losing };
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

  /** The slots of those whom a grant to this principal reaches; null if that depends on the side or the workspace. */
  membersOf(principalId: number): Slots | null {
    const slot = this.roster.slots.get(principalId);
    if (slot !== undefined) return [slot];
    let members = this.members.get(principalId);
    if (members === undefined) this.members.set(principalId, (members = this.findMembers(principalId)));
    return members;
  }

  private findMembers(principalId: number): Slots | null {
    const { contexts, censuses } = this;
    if (!contexts.every(({ state }) => state.principals.get(principalId)?.kind === 'GROUP')) return [];
    if (censuses[0] === censuses[1] && censuses[0].homes.length === 0)
      return slotsIn(censuses[0].membersOfGroup(contexts[0].state, principalId, PLAIN_WORKSPACE));
    const [first, ...others] = censuses.flatMap((census, side) =>
      (census.homes.length > 0 ? [ANY_WORKSPACE, PLAIN_WORKSPACE] : [ANY_WORKSPACE]).map((workspaceId) =>
        slotsIn(census.membersOfGroup((contexts[side] as Context).state, principalId, workspaceId)),
      ),
    ) as [Slots, ...Slots[]];
    return others.every((slots) => areSame(first, slots)) ? first : null;
  }
}
