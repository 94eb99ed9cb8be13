import { emptyCrowd, type Census, type Crowd, type Roster } from './census';
import type { Context } from './context';
import type { Securable } from './facts';
import { memo } from './memo';
import { placeOf, type Place } from './place';
import type { Privilege } from './privileges';
import { waysTo } from './requirements';
import type { Shape } from './shapes';
import type { Sides } from './stake';
import { Crowds } from './who-can';

/** Who gains and who loses the use of one privilege, one of them at least. The crowds must not be changed. */
export interface Difference {
  readonly privilege: Privilege;
  /** What numbers the people of both crowds. */
  readonly roster: Roster;
  readonly gaining: Crowd;
  readonly losing: Crowd;
}

/** Asks who can before and after, among the people of one roster. */
export class Comparer {
  private readonly roster: Roster;
  private readonly crowds: Sides<Crowds>;
  private readonly resting = new WeakMap<ReadonlySet<string>, Map<Shape, Privilege[]>>();

  constructor(
    private readonly contexts: Sides<Context>,
    censuses: Sides<Census>,
  ) {
    this.roster = censuses[0].roster;
    this.crowds = [new Crowds(contexts[0], censuses[0]), new Crowds(contexts[1], censuses[1])];
  }

  /** `suspected` are the privileges whose holders may differ on the object or above it. */
  differences(objects: Sides<Securable | undefined>, suspected: ReadonlySet<string>): Difference[] {
    const { roster, contexts, crowds } = this;
    if (roster.people.length === 0) return [];
    const places = contexts.map(({ state }, side) => objects[side] && placeOf(state, objects[side]));
    const privileges = places.flatMap((place) => (place ? this.restingOn(suspected, place) : []));
    const differences: Difference[] = [];
    for (const privilege of new Set(privileges)) {
      const [was, is] = crowds.map((side, at) => {
        const place = places[at];
        return place?.shape.actions.includes(privilege) ? side.whoCan(privilege, place) : emptyCrowd();
      }) as [Crowd, Crowd];
      if (!was.equals(is))
        differences.push({ privilege, roster, gaining: is.new_difference(was), losing: was.new_difference(is) });
    }
    return differences;
  }

  /** What can be done to an object with the help of a suspected privilege. It is the same for all of one shape. */
  private restingOn(suspected: ReadonlySet<string>, place: Place): Privilege[] {
    const byShape = this.resting.get(suspected) ?? new Map<Shape, Privilege[]>();
    this.resting.set(suspected, byShape);
    const rests = (privilege: Privilege): boolean =>
      suspected.has('ALL PRIVILEGES') ||
      waysTo(this.contexts[0].state, place, privilege).some((way) => way.some((need) => suspected.has(need.privilege)));
    return memo(byShape, place.shape, () => place.shape.actions.filter(rests));
  }
}
