import { censusOf, emptyCrowd, type Census, type Crowd } from './census';
import type { Context } from './context';
import type { Principal, Securable } from './facts';
import { groundsFor, type Need } from './holding';
import { memo } from './memo';
import { placeOf, type Place } from './place';
import type { Privilege } from './privileges';
import { bindingAllows, runsBody, waysTo, workspacesToTry, type Way } from './requirements';
import { BodyChecker, runsAsCaller } from './sources';

/** The rules of `Subject.judge`, for everyone at once. Valid while the state stays as it is. */
export class Crowds {
  /** Needs on containers recur from object to object. */
  private readonly containerHolders = new Map<string, Crowd>();
  private readonly bodyCheckers = new Map<number, BodyChecker>();

  constructor(
    private readonly context: Context,
    readonly census: Census = censusOf(context.state),
  ) {}

  whoCan(privilege: Privilege, place: Place): Crowd {
    const { state } = this.context;
    const ways = waysTo(state, place, privilege);
    const able = emptyCrowd();
    for (const workspaceId of this.workspacesFor(privilege, place)) {
      if (!bindingAllows(state, workspaceId, place, privilege)) continue;
      for (const way of ways) {
        const crowd = this.whoMeets(way, place, workspaceId);
        if (runsBody(place.object, privilege)) this.keepWhereBodyRuns(crowd, place.object, workspaceId);
        able.union(crowd);
      }
    }
    return able;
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

  /** Whether an object that runs with its owner's rights can use its sources from any workspace. */
  bodyRuns(place: Place): boolean {
    const privilege = place.shape.actions.find((each) => runsBody(place.object, each));
    if (!privilege) return true;
    return this.workspacesFor(privilege, place).some(
      (id) => this.checkerFor(id).check(place.object, null).faults.length === 0,
    );
  }

  private checkerFor(workspaceId: number): BodyChecker {
    return memo(this.bodyCheckers, workspaceId, () => new BodyChecker(this.context, workspaceId));
  }

  private workspacesFor(privilege: Privilege, place: Place): readonly number[] {
    return workspacesToTry(this.context, place, privilege, this.census.homes);
  }

  private whoMeets(way: Way, place: Place, workspaceId: number): Crowd {
    const crowd = this.census.active.clone();
    for (const need of way) {
      const find = (): Crowd => this.holdersOf(need, workspaceId);
      const key = `${need.place.object.id} ${need.privilege} ${workspaceId}`;
      crowd.intersection(need.place === place ? find() : memo(this.containerHolders, key, find));
    }
    return crowd;
  }

  private holdersOf(need: Need, workspaceId: number): Crowd {
    const crowd = emptyCrowd();
    for (const { holderId } of groundsFor(this.context, need)) {
      this.census.addHolder(this.context.state, crowd, holderId, workspaceId);
    }
    return crowd;
  }

  private keepWhereBodyRuns(crowd: Crowd, object: Securable, workspaceId: number): void {
    const checker = this.checkerFor(workspaceId);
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
