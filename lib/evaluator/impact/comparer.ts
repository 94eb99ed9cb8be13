import { AmendedCrowd } from './amended-crowd';
import { NOBODY, type Census, type Crowd, type Members, type Roster } from '../census';
import type { Context } from '../context';
import type { Securable } from '../facts';
import { bitOf, type Need } from '../holding';
import { ANY_WORKSPACE, PLAIN_WORKSPACE } from '../identities';
import { memo } from '../memo';
import { placeOf, type Place } from '../place';
import type { Privilege } from '../privileges';
import { waysTo } from '../requirements';
import type { Shape } from '../shapes';
import type { Sides } from './stake';
import { Crowds } from '../who-can';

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

function areSame(a: Members, b: Members): boolean {
  if (a === b) return true;
  if (!(a instanceof Int32Array)) return !(b instanceof Int32Array) && a.equals(b);
  return b instanceof Int32Array && a.length === b.length && a.every((slot, at) => slot === b[at]);
}

function onlyIn(here: Crowd, there: Crowd): AmendedCrowd {
  if (here === NOBODY || isWithin(here, there)) return AmendedCrowd.NOBODY;
  return AmendedCrowd.of(there === NOBODY ? here : here.new_difference(there));
}

/** The library would count all that lie outside. */
function isWithin({ words }: Crowd, { words: outer }: Crowd): boolean {
  for (let at = 0; at < words.length; at++) {
    if ((words[at] as number) & ~(at < outer.length ? (outer[at] as number) : 0)) return false;
  }
  return true;
}

/** Asks who can before and after, among the people of one roster. */
export class Comparer {
  readonly roster: Roster;
  private readonly crowds: Sides<Crowds>;
  private readonly members = new Map<number, Members | null>();
  /** One privilege often has the very crowds of another. */
  private last?: { was: Crowd; is: Crowd; gaining: AmendedCrowd; losing: AmendedCrowd };
  private readonly resting = new WeakMap<ReadonlySet<string>, Map<Shape, Privilege[]>>();

  constructor(
    readonly contexts: Sides<Context>,
    private readonly censuses: Sides<Census>,
  ) {
    this.roster = censuses[0].roster;
    const before = new Crowds(contexts[0], censuses[0]);
    this.crowds = [before, new Crowds(contexts[1], censuses[1], before)];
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
      return place?.shape.actions.includes(privilege) ? crowds.whoCan(privilege, place, held) : NOBODY;
    }) as [Crowd, Crowd];
    if (was === is)
      return { privilege, roster: this.roster, gaining: AmendedCrowd.NOBODY, losing: AmendedCrowd.NOBODY };
    if (this.last?.was !== was || this.last.is !== is)
      this.last = { was, is, gaining: onlyIn(is, was), losing: onlyIn(was, is) };
    const { gaining, losing } = this.last;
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
