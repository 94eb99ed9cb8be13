import type { Context, Moment } from './context';
import type { Grant } from './facts';
import { joined } from './lists';
import { partitionPoint } from './order';
import type { Place } from './place';
import type { Privilege } from './privileges';
import { OVERSIGHT_MASK } from './shapes';
import type { State } from './state/state';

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
  return isLive(grant, moment) ? givenWhileLive(grant, level) : 0;
}

function givenWhileLive(grant: Grant, level: Place): number {
  return level.shape.gives.get(grant.privilege) ?? 0;
}

export function bitOf({ place, privilege }: Need): number {
  return place.shape.bits.get(privilege) ?? 0;
}

/** Holding, seen from the object: every ground on which anyone holds the need. */
export function groundsFor(context: Context, need: Need): Ground[] {
  const grounds = ownGroundsFor(context, need);
  for (let level = need.place.parent; level; level = level.parent) {
    for (const ground of groundsAt(context, level, inheritedBitOf(need))) grounds.push(ground);
  }
  return grounds;
}

/** Those that lie on the object itself. */
export function ownGroundsFor(context: Context, need: Need): Ground[] {
  const { place } = need;
  const { ownerId } = place.object;
  const grounds = groundsAt(context, place, bitOf(need) & place.shape.applies);
  if (ownerId !== null && place.shape.owned & bitOf(need))
    grounds.unshift({ holderId: ownerId, level: place, grant: null });
  return grounds;
}

/** What a grant on a container must give to meet the need; 0 if none can. */
export function inheritedBitOf(need: Need): number {
  return bitOf(need) & need.place.shape.applies & INHERITED;
}

/** The grants on one object that give any of the wanted privileges. */
export function groundsAt(context: Context, level: Place, wanted: number): Ground[] {
  const grounds: Ground[] = [];
  if (wanted === 0) return grounds;
  for (const grant of context.state.grantsOn(level.object.id)) {
    if (givenBy(grant, level, context) & wanted) grounds.push({ holderId: grant.granteeId, level, grant });
  }
  return grounds;
}

/** Holding, seen from the principal: what one set of identities holds. Valid while the state stays as it is. */
export class Holder {
  /** The last object asked about at each depth and what it is granted, so that siblings share their containers' work. */
  private readonly last = [0, 0, 0, 0, 0, 0];

  constructor(
    private readonly context: Context,
    /** Sorted. */
    readonly identities: readonly number[],
  ) {}

  is(principalId: number | null): boolean {
    return principalId !== null && isAmong(this.identities, principalId);
  }

  holds(need: Need): boolean {
    return this.held(need.place, bitOf(need)) !== 0;
  }

  holdsAll(place: Place, wanted: number): boolean {
    return this.held(place, wanted) === wanted;
  }

  /** Those of the wanted privileges that it holds. It looks no further than it must. */
  held(place: Place, wanted = -1): number {
    const { shape, object } = place;
    const grantable = wanted & shape.applies;
    let mask = 0;
    for (let level = place.parent; level && mask !== wanted; level = level.parent) {
      mask |= this.granted(level) & INHERITED & grantable;
    }
    if (mask !== wanted) mask |= this.granted(place) & grantable;
    return mask !== wanted && this.is(object.ownerId) ? mask | (shape.owned & wanted) : mask;
  }

  /** By the grants on this level alone. */
  private granted(level: Place): number {
    const { parent, object } = level;
    const { last } = this;
    const at = parent ? (parent.parent ? 4 : 2) : 0;
    if (last[at] !== object.id) {
      last[at + 1] = this.grantedAt(level);
      last[at] = object.id;
    }
    return last[at + 1] as number;
  }

  private grantedAt(level: Place): number {
    const { context, identities } = this;
    const masks = grantMasksOn(context.state, level);
    let mask = 0;
    if (masks) {
      for (let at = 0; at < masks.length; at += 2) {
        if (isAmong(identities, masks[at] as number)) mask |= masks[at + 1] as number;
      }
      return mask;
    }
    const all = context.state.grantsOn(level.object.id);
    const grants = all.length > 4 * identities.length ? grantsAmong(all, identities) : all;
    for (const grant of grants) if (isAmong(identities, grant.granteeId)) mask |= givenBy(grant, level, context);
    return mask;
  }
}

/** More grants than this are searched and not packed, so a change to a long list costs no pass over it. */
const MOST_PACKED = 64;

/**
 * Each grant's grantee and then what it gives, side by side, so that a check need not fetch the grants. Null if the
 * state does not keep this place, or the grants are many, or one has an end.
 */
function grantMasksOn(state: State, level: Place): readonly number[] | null {
  if (level.shape.gate === undefined || state.children.get(level.object.id)?.place !== level) return null;
  if (level.grantMasks === undefined) level.grantMasks = packed(state.grantsOn(level.object.id), level);
  return level.grantMasks;
}

function packed(grants: readonly Grant[], level: Place): number[] | null {
  if (grants.length > MOST_PACKED || grants.some(({ expiresAt }) => expiresAt !== null)) return null;
  return joined(grants.map((grant) => [grant.granteeId, givenWhileLive(grant, level)]));
}

/** A binary search whose steps are sums and not branches, which the processor would guess wrong half the time. */
function isAmong(sorted: readonly number[], id: number): boolean {
  let low = 0;
  for (let count = sorted.length; count > 1; count -= count >> 1) {
    low += (count >> 1) * Number((sorted[low + (count >> 1)] as number) <= id);
  }
  return sorted[low] === id;
}

/** Thousands of grants on one object cost a few steps for each identity. */
function grantsAmong(grants: readonly Grant[], identities: readonly number[]): Grant[] {
  const found: Grant[] = [];
  let at = 0;
  for (const identity of identities) {
    at = partitionPoint(grants, ({ granteeId }) => granteeId < identity, at);
    for (; grants[at]?.granteeId === identity; at++) found.push(grants[at] as Grant);
  }
  return found;
}
