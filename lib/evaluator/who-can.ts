import { censusOf, emptyCrowd, NOBODY, type Census, type Crowd } from './census';
import type { Context } from './context';
import { CrowdAlgebra, NO_TERM, type Term } from './crowd-algebra';
import type { Principal, Securable } from './facts';
import { bitOf, groundsAt, inheritedBitOf, ownGroundsFor, type Ground, type Need } from './holding';
import { memo } from './memo';
import { placeOf, type Place } from './place';
import type { Privilege } from './privileges';
import { bindingAllows, runsBody, waysTo, workspacesToTry, type Way } from './requirements';
import { bodyCheckersOf, runsAsCaller, type BodyChecker } from './sources';

/** The places whose holders are remembered. Objects are mostly asked about in the order of the tree. */
const MOST_KEPT = 32;

/** The rules of `Subject.judge`, for everyone at once. Valid while the state stays as it is. */
export class Crowds {
  private readonly algebra: CrowdAlgebra;
  /** What rests on containers alone recurs from object to object. */
  private readonly kept = new Map<string, Term>();
  private checkerFor?: (workspaceId: number) => BodyChecker;

  /** It shares the work of `other` if that has the same census. */
  constructor(
    private readonly context: Context,
    readonly census: Census = censusOf(context.state),
    other?: Crowds,
  ) {
    this.algebra = other?.census === census ? other.algebra : new CrowdAlgebra(census);
  }

  /**
   * With `own`, everyone is taken to hold that mask on the object, in place of what its grants and owner give. The
   * crowd may be shared, and must not be changed.
   */
  whoCan(privilege: Privilege, place: Place, own?: number): Crowd {
    const { state } = this.context;
    const ways = waysTo(state, place, privilege);
    let able = NOBODY;
    for (const workspaceId of this.workspacesFor(privilege, place)) {
      if (!bindingAllows(state, workspaceId, place, privilege)) continue;
      for (const way of ways) {
        let { crowd } = this.whoMeets(way, place, workspaceId, own);
        if (place.shape.runsWith === privilege) crowd = this.whereBodyRuns(crowd, place.object, workspaceId);
        if (crowd !== NOBODY && crowd !== able) able = able === NOBODY ? crowd : able.new_union(crowd);
      }
    }
    return able;
  }

  /** Those who hold the privilege itself at some level, whether or not they can use it. Deactivated ones too. */
  whoHolds(privilege: Privilege, place: Place): Crowd {
    const holders = emptyCrowd();
    for (const workspaceId of this.workspacesFor(privilege, place)) {
      for (const way of waysTo(this.context.state, place, privilege)) {
        holders.union(this.holdersOf(way.at(-1) as Need, workspaceId).crowd);
      }
    }
    return holders;
  }

  private workspacesFor(privilege: Privilege, place: Place): readonly number[] {
    const { object, top } = place;
    const { homes } = this.census;
    const ids = workspacesToTry(this.context, place, privilege, homes);
    if (ids.length === 1 || top.isolated || !runsBody(object, privilege) || runsAsCaller(object)) return ids;
    if (this.checkerIn(ids[0] as number).check(object, null).variesByWorkspace) return ids;
    // The body runs in all or in none, so one workspace without members speaks for all such.
    const plainId = ids.find((id) => !homes.includes(id));
    return ids.filter((id) => id === plainId || homes.includes(id));
  }

  private checkerIn(workspaceId: number): BodyChecker {
    return (this.checkerFor ??= bodyCheckersOf(this.context))(workspaceId);
  }

  private whoMeets(way: Way, place: Place, workspaceId: number, own?: number): Term {
    const { algebra } = this;
    let able = algebra.active;
    for (const need of way) {
      if (need.place !== place) {
        const key = `${need.place.object.id} ${need.privilege} ${workspaceId}`;
        able = algebra.inBoth(
          able,
          this.keep(key, () => this.holdersOf(need, workspaceId)),
        );
      } else if (own === undefined) {
        able = algebra.inBoth(able, this.holdersOf(need, workspaceId));
      } else if ((own & bitOf(need)) === 0) {
        able = algebra.inBoth(able, this.heirsOf(place.parent, inheritedBitOf(need), workspaceId));
      }
      if (able === NO_TERM) break;
    }
    return able;
  }

  private holdersOf(need: Need, workspaceId: number): Term {
    const heirs = this.heirsOf(need.place.parent, inheritedBitOf(need), workspaceId);
    return this.widened(heirs, ownGroundsFor(this.context, need), workspaceId);
  }

  /** Those to whom this container or the one above it passes the privilege down. */
  private heirsOf(container: Place | null, bit: number, workspaceId: number): Term {
    if (!container) return NO_TERM;
    return this.keep(`${container.object.id} ${bit} ${workspaceId}`, () =>
      this.widened(
        this.heirsOf(container.parent, bit, workspaceId),
        groundsAt(this.context, container, bit),
        workspaceId,
      ),
    );
  }

  private widened(others: Term, grounds: readonly Ground[], workspaceId: number): Term {
    const holderIds = grounds.map(({ holderId }) => holderId);
    return this.algebra.widened(this.context.state, others, holderIds, workspaceId);
  }

  private keep(key: string, find: () => Term): Term {
    if (this.kept.size > MOST_KEPT) this.kept.clear();
    return memo(this.kept, key, find);
  }

  private whereBodyRuns(crowd: Crowd, object: Securable, workspaceId: number): Crowd {
    const checker = this.checkerIn(workspaceId);
    if (!runsAsCaller(object)) return checker.check(object, null).faults.length > 0 ? NOBODY : crowd;
    const callers = crowd.clone();
    for (const slot of crowd.array()) {
      const caller = this.census.roster.people[slot] as Principal;
      if (checker.check(object, caller.id).faults.length > 0) callers.remove(slot);
    }
    return callers;
  }
}

/** The users and service principals who can, ordered by name. */
export function whoCan(context: Context, privilege: Privilege, object: Securable): Principal[] {
  const crowds = new Crowds(context);
  return crowds.census.roster.peopleIn(crowds.whoCan(privilege, placeOf(context.state, object)));
}
