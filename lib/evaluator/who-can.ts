import { censusOf, emptyCrowd, type Census, type Crowd } from './census';
import type { Context } from './context';
import type { Principal, Securable } from './facts';
import { bitOf, groundsAt, inheritedBitOf, ownGroundsFor, type Ground, type Need } from './holding';
import { memo } from './memo';
import { placeOf, type Place } from './place';
import type { Privilege } from './privileges';
import { bindingAllows, runsBody, waysTo, workspacesToTry, type Way } from './requirements';
import { bodyCheckersOf, runsAsCaller, type BodyChecker } from './sources';

/** Objects are mostly asked about in the order of the tree, so the crowds of earlier containers can go. */
const MAX_KEPT_CROWDS = 500;

/** The rules of `Subject.judge`, for everyone at once. Valid while the state stays as it is. */
export class Crowds {
  /** What rests on containers alone recurs from object to object. These crowds must not be changed. */
  private readonly kept = new Map<string, Crowd>();
  private checkerFor?: (workspaceId: number) => BodyChecker;
  private nobody?: Crowd;

  constructor(
    private readonly context: Context,
    readonly census: Census = censusOf(context.state),
  ) {}

  /** With `own`, everyone is taken to hold that mask on the object, in place of what its grants and owner give. */
  whoCan(privilege: Privilege, place: Place, own?: number): Crowd {
    const { state } = this.context;
    const ways = waysTo(state, place, privilege);
    let able: Crowd | undefined;
    for (const workspaceId of this.workspacesFor(privilege, place)) {
      if (!bindingAllows(state, workspaceId, place, privilege)) continue;
      for (const way of ways) {
        const crowd = this.whoMeets(way, place, workspaceId, own);
        if (runsBody(place.object, privilege)) this.keepWhereBodyRuns(crowd, place.object, workspaceId);
        able = able?.union(crowd) ?? crowd;
      }
    }
    return able ?? emptyCrowd();
  }

  /** Those who hold the privilege itself at some level, whether or not they can use it. Deactivated ones too. */
  whoHolds(privilege: Privilege, place: Place): Crowd {
    const holders = emptyCrowd();
    for (const workspaceId of this.workspacesFor(privilege, place)) {
      for (const way of waysTo(this.context.state, place, privilege)) {
        holders.union(this.holdersOf(way.at(-1) as Need, workspaceId));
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

  private whoMeets(way: Way, place: Place, workspaceId: number, own?: number): Crowd {
    const crowd = this.census.active.clone();
    for (const need of way) {
      if (need.place !== place) {
        const key = `${need.place.object.id} ${need.privilege} ${workspaceId}`;
        crowd.intersection(this.keep(key, () => this.holdersOf(need, workspaceId)));
      } else if (own === undefined) {
        crowd.intersection(this.holdersOf(need, workspaceId));
      } else if ((own & bitOf(need)) === 0) {
        crowd.intersection(this.heirsOf(place.parent, inheritedBitOf(need), workspaceId));
      }
      if (crowd.isEmpty()) break;
    }
    return crowd;
  }

  private holdersOf(need: Need, workspaceId: number): Crowd {
    const heirs = this.heirsOf(need.place.parent, inheritedBitOf(need), workspaceId);
    return this.widened(heirs, ownGroundsFor(this.context, need), workspaceId);
  }

  /** Those to whom this container or the one above it passes the privilege down. */
  private heirsOf(container: Place | null, bit: number, workspaceId: number): Crowd {
    if (!container) return (this.nobody ??= this.census.roster.nobody());
    return this.keep(`${container.object.id} ${bit} ${workspaceId}`, () =>
      this.widened(
        this.heirsOf(container.parent, bit, workspaceId),
        groundsAt(this.context, container, bit),
        workspaceId,
      ),
    );
  }

  /** `others` itself if there are no grounds. */
  private widened(others: Crowd, grounds: readonly Ground[], workspaceId: number): Crowd {
    if (grounds.length === 0) return others;
    const crowd = others.clone();
    for (const { holderId } of grounds) this.census.addHolder(this.context.state, crowd, holderId, workspaceId);
    return crowd;
  }

  private keep(key: string, find: () => Crowd): Crowd {
    if (this.kept.size > MAX_KEPT_CROWDS) this.kept.clear();
    return memo(this.kept, key, find);
  }

  private keepWhereBodyRuns(crowd: Crowd, object: Securable, workspaceId: number): void {
    const checker = this.checkerIn(workspaceId);
    if (!runsAsCaller(object)) {
      if (checker.check(object, null).faults.length > 0) crowd.clear();
      return;
    }
    for (const slot of crowd.array()) {
      const caller = this.census.roster.people[slot] as Principal;
      if (checker.check(object, caller.id).faults.length > 0) crowd.remove(slot);
    }
  }
}

/** The users and service principals who can, ordered by name. */
export function whoCan(context: Context, privilege: Privilege, object: Securable): Principal[] {
  const crowds = new Crowds(context);
  return crowds.census.roster.peopleIn(crowds.whoCan(privilege, placeOf(context.state, object)));
}
