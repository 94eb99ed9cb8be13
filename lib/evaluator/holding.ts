import type { Context, Moment } from './context';
import type { Grant } from './facts';
import { KnownIdentities } from './identities';
import { partitionPoint } from './order';
import type { Place } from './place';
import type { Privilege } from './privileges';
import { OVERSIGHT_MASK } from './shapes';
import type { Block } from './state/block';
import type { IdSets } from './state/id-sets';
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

/** Holding, seen from a principal with the identities that it has in one workspace. Valid while the state stays as it is. */
export class Holder {
  /** The workspaces whose groups the principal is in. */
  readonly homes: readonly number[];
  private readonly sets: IdSets;
  private readonly set: number;
  /** The last place asked about at each depth and what it is granted, so that siblings share their containers' work. */
  private top: Place | null = null;
  private middle: Place | null = null;
  private leaf: Place | null = null;
  private onTop = 0;
  private onMiddle = 0;
  private onLeaf = 0;

  constructor(
    private readonly context: Context,
    principalId: number,
    workspaceId: number,
  ) {
    const known = KnownIdentities.of(context.state);
    this.sets = known.sets;
    this.set = known.setIn(context.state, principalId, workspaceId);
    this.homes = known.homesOf(principalId);
  }

  /** Sorted. */
  identities(): number[] {
    return this.sets.list(this.set);
  }

  is(principalId: number | null): boolean {
    return principalId !== null && this.sets.has(this.set, principalId);
  }

  holds(need: Need): boolean {
    return this.held(need.place, bitOf(need)) !== 0;
  }

  holdsAll(place: Place, wanted: number): boolean {
    return this.held(place, wanted) === wanted;
  }

  /** Those of the wanted privileges that it holds. It looks no further than it must. */
  held(place: Place, wanted = -1): number {
    const { shape } = place;
    const grantable = wanted & shape.applies;
    let mask = 0;
    for (let level = place.parent; level !== null && mask !== wanted; level = level.parent) {
      mask |= this.granted(level) & INHERITED & grantable;
    }
    if (mask !== wanted) mask |= this.granted(place) & grantable;
    return mask !== wanted && this.is(place.ownerId) ? mask | (shape.owned & wanted) : mask;
  }

  /** By the grants on this level alone. */
  private granted(level: Place): number {
    if (level === this.top) return this.onTop;
    if (level === this.middle) return this.onMiddle;
    return level === this.leaf ? this.onLeaf : this.learn(level);
  }

  private learn(level: Place): number {
    const mask = this.grantedByMasks(level) ?? this.grantedByGrants(level);
    if (level.parent === null) {
      this.top = level;
      this.onTop = mask;
    } else if (level.shape.gateBit !== 0) {
      this.middle = level;
      this.onMiddle = mask;
    } else {
      this.leaf = level;
      this.onLeaf = mask;
    }
    return mask;
  }

  /** Null unless this very state keeps the place, and its grants could be packed. */
  private grantedByMasks(level: Place): number | null {
    const { state } = this.context;
    if (level.keptIn !== state.treeCache.places) return null;
    let at = (level.masksAt ??= pack(state, level, level.keptIn.grantMasks));
    if (at === NOT_PACKED) return null;
    const masks = level.keptIn.grantMasks.words;
    const { sets, set } = this;
    let mask = 0;
    for (let grantee; (grantee = masks[at] as number) !== END; at += 2) {
      if (sets.has(set, grantee)) mask |= masks[at + 1] as number;
    }
    return mask;
  }

  private grantedByGrants(level: Place): number {
    const { context, sets, set } = this;
    const all = context.state.grantsOn(level.object.id);
    let mask = 0;
    for (const grant of all.length > 4 * sets.sizeOf(set) ? grantsAmong(all, sets.list(set)) : all) {
      if (sets.has(set, grant.granteeId)) mask |= givenBy(grant, level, context);
    }
    return mask;
  }
}

/** More grants than this are searched and not packed, so a change to a long list costs no pass over it. */
const MOST_PACKED = 64;
const NOT_PACKED = -1;
/** It follows the last grant, and no grantee has this id. */
const END = 0;

/** Adds each grant's grantee and then what it gives, so that a check need not fetch the grants. Says where they start. */
function pack(state: State, level: Place, masks: Block): number {
  const grants = state.grantsOn(level.object.id);
  if (grants.length > MOST_PACKED || grants.some(({ expiresAt }) => expiresAt !== null)) return NOT_PACKED;
  const start = masks.grow(2 * grants.length + 1);
  for (const [at, grant] of grants.entries()) {
    masks.words[start + 2 * at] = grant.granteeId;
    masks.words[start + 2 * at + 1] = givenWhileLive(grant, level);
  }
  return start;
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
