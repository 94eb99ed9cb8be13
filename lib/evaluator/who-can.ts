import { censusOf, emptyCrowd, type Census, type Crowd } from './census';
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

/** What everybody is taken to hold, in place of what grants and owners give. */
export interface Supposition {
  /** On the object itself. */
  readonly own: number;
  /** The needs that are met on its schema, or passed down from there. */
  readonly onSchema?: number;
}

/** The rules of `Subject.judge`, for everyone at once. Valid while the state stays as it is. */
export class Crowds {
  readonly algebra: CrowdAlgebra;
  /** Its name also tells this census from another. */
  private readonly active: Term;
  /** What rests on containers alone recurs from object to object. */
  private readonly kept = new Map<string, Term>();
  private checkerFor?: (workspaceId: number) => BodyChecker;

  /** It shares the work of `other`, which must have the same roster. */
  constructor(
    private readonly context: Context,
    readonly census: Census = censusOf(context.state),
    other?: Crowds,
  ) {
    this.algebra = other?.algebra ?? new CrowdAlgebra(census.roster);
    this.active = other?.census === census ? other.active : this.algebra.termOf(census.active);
  }

  /** The crowd may be shared, and must not be changed. */
  whoCan(privilege: Privilege, place: Place): Crowd {
    return this.termFor(privilege, place).crowd;
  }

  termFor(privilege: Privilege, place: Place, supposed?: Supposition): Term {
    const { state } = this.context;
    const ways = waysTo(state, place, privilege);
    let able = NO_TERM;
    for (const workspaceId of this.workspacesFor(privilege, place)) {
      if (!bindingAllows(state, workspaceId, place, privilege)) continue;
      for (const way of ways) {
        let term = this.whoMeets(way, place, workspaceId, supposed);
        if (place.shape.runsWith === privilege) term = this.whereBodyRuns(term, place.object, workspaceId);
        able = this.algebra.inEither(able, term);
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

  private whoMeets(way: Way, place: Place, workspaceId: number, supposed?: Supposition): Term {
    let able = this.active;
    for (const need of way) {
      const holders =
        (supposed && this.supposedHoldersOf(need, place, workspaceId, supposed)) ??
        (need.place === place
          ? this.holdersOf(need, workspaceId)
          : this.keep(`${need.place.object.id} ${need.privilege} ${workspaceId}`, () =>
              this.holdersOf(need, workspaceId),
            ));
      if (holders !== this.active) able = this.algebra.inBoth(able, holders);
      if (able === NO_TERM) break;
    }
    return able;
  }

  /** Null for a need that lies above all that is supposed. */
  private supposedHoldersOf(need: Need, place: Place, workspaceId: number, supposed: Supposition): Term | null {
    const { own, onSchema } = supposed;
    const { parent } = place;
    const [bit, inherited] = [bitOf(need), inheritedBitOf(need)];
    if (need.place === place && own & bit) return this.active;
    if (onSchema === undefined) return need.place === place ? this.heirsOf(parent, inherited, workspaceId) : null;
    if (need.place !== place && need.place !== parent) return null;
    const isMet = onSchema & (need.place === place ? inherited : bit);
    return isMet ? this.active : this.heirsOf(parent?.parent ?? null, inherited, workspaceId);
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
    if (grounds.length === 0) return others;
    const { algebra, census } = this;
    const holderIds = grounds.map(({ holderId }) => holderId);
    return algebra.keep(`${others.name} or ${holderIds.join()} in ${workspaceId} of ${this.active.name}`, () => {
      const crowd = others === NO_TERM ? census.roster.nobody() : others.crowd.clone();
      for (const id of holderIds) census.addHolder(this.context.state, crowd, id, workspaceId);
      return algebra.termOf(crowd);
    });
  }

  private keep(key: string, find: () => Term): Term {
    if (this.kept.size > MOST_KEPT) this.kept.clear();
    return memo(this.kept, key, find);
  }

  private whereBodyRuns(able: Term, object: Securable, workspaceId: number): Term {
    if (able === NO_TERM) return able;
    const checker = this.checkerIn(workspaceId);
    if (!runsAsCaller(object)) return checker.check(object, null).faults.length > 0 ? NO_TERM : able;
    const callers = able.crowd.clone();
    for (const slot of able.crowd.array()) {
      const caller = this.census.roster.people[slot] as Principal;
      if (checker.check(object, caller.id).faults.length > 0) callers.remove(slot);
    }
    return this.algebra.termOf(callers);
  }
}

/** The users and service principals who can, ordered by name. */
export function whoCan(context: Context, privilege: Privilege, object: Securable): Principal[] {
  const crowds = new Crowds(context);
  return crowds.census.roster.peopleIn(crowds.whoCan(privilege, placeOf(context.state, object)));
}
