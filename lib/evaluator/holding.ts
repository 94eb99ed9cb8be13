import type { Context, Moment } from './context';
import type { Grant } from './facts';
import { partitionPoint } from './order';
import type { Place } from './place';
import type { Privilege } from './privileges';
import { OVERSIGHT_MASK } from './shapes';

/** One privilege that must be held on one object. */
export interface Need {
  readonly place: Place;
  readonly privilege: Privilege;
}

/** One reason why someone holds a need: a grant at some level, or with no grant, ownership. */
export interface Ground {
  readonly holderId: number;
  readonly level: Place;
  readonly grant: Grant | null;
}

/** MANAGE and READ METADATA are not inherited here, since `waysTo` asks for them level by level. */
const INHERITED = ~OVERSIGHT_MASK;

export function isPastItsEnd(grant: Grant, now: number): boolean {
  return grant.expiresAt !== null && grant.expiresAt <= now;
}

/** A mirrored grant counts for as long as upstream holds it, since upstream knows of no end dates. */
export function isLive(grant: Grant, { state, now, asPlanned }: Moment): boolean {
  return !isPastItsEnd(grant, now) || (state.upstream !== null && !asPlanned);
}

/** The privileges that a grant gives at its own level and offers to the levels below. */
export function givenBy(grant: Grant, level: Place, moment: Moment): number {
  return isLive(grant, moment) ? (level.shape.gives.get(grant.privilege) ?? 0) : 0;
}

export function bitOf({ place, privilege }: Need): number {
  return place.shape.bits.get(privilege) ?? 0;
}

/** Holding, seen from the object: every ground on which anyone holds the need. */
export function groundsFor(context: Context, need: Need): Ground[] {
  const { place } = need;
  const grounds: Ground[] = [];
  if (place.object.ownerId !== null && place.shape.owned & bitOf(need)) {
    grounds.push({ holderId: place.object.ownerId, level: place, grant: null });
  }
  let wanted = bitOf(need) & place.shape.applies;
  for (let level: Place | null = place; level && wanted; level = level.parent, wanted &= INHERITED) {
    for (const grant of context.state.grantsOn(level.object.id)) {
      if (givenBy(grant, level, context) & wanted) grounds.push({ holderId: grant.granteeId, level, grant });
    }
  }
  return grounds;
}

/** Holding, seen from the principal: what one set of identities holds. Valid while the state stays as it is. */
export class Holder {
  /** The last answer at each depth, so that siblings share the work on their containers. */
  private readonly lastIds = [0, 0, 0];
  private readonly lastMasks = [0, 0, 0];

  constructor(
    private readonly context: Context,
    readonly identities: readonly number[],
  ) {}

  is(principalId: number | null): boolean {
    return principalId !== null && this.identities.includes(principalId);
  }

  holds(need: Need): boolean {
    return (this.held(need.place) & bitOf(need)) !== 0;
  }

  held(place: Place): number {
    const { shape, object } = place;
    return (this.granted(place) & shape.applies) | (this.is(object.ownerId) ? shape.owned : 0);
  }

  private granted(place: Place): number {
    const { parent, object } = place;
    const depth = parent ? (parent.parent ? 2 : 1) : 0;
    if (this.lastIds[depth] !== object.id) {
      this.lastMasks[depth] = this.grantedAt(place) | (parent ? this.granted(parent) & INHERITED : 0);
      this.lastIds[depth] = object.id;
    }
    return this.lastMasks[depth] as number;
  }

  /** Both lists are sorted, so thousands of grants on one object cost a few steps for each identity. */
  private grantedAt(level: Place): number {
    const grants = this.context.state.grantsOn(level.object.id);
    let mask = 0;
    let at = 0;
    let identity = 0;
    const isEarlier = (grant: Grant): boolean => grant.granteeId < identity;
    for (identity of this.identities) {
      if (at === grants.length) break;
      at = partitionPoint(grants, isEarlier, at);
      for (; at < grants.length && (grants[at] as Grant).granteeId === identity; at++) {
        mask |= givenBy(grants[at] as Grant, level, this.context);
      }
    }
    return mask;
  }
}
