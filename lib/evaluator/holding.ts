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
  /** The last unpacked object at each depth and what it is granted, so that siblings share their containers' work. */
  private last?: number[];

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
    let lacking = wanted & shape.applies;
    let mask = 0;
    for (let level: Place | null = place.parent; level !== null && lacking !== 0; level = level.parent) {
      mask |= this.granted(level, lacking & INHERITED);
      lacking &= ~mask;
    }
    if (lacking !== 0) mask |= this.granted(place, lacking);
    return mask !== wanted && this.is(place.ownerId) ? mask | (shape.owned & wanted) : mask;
  }

  /** Those of the wanted privileges that the grants on this level alone give it. */
  private granted(level: Place, wanted: number): number {
    const { state } = this.context;
    const { keptIn } = level;
    // A place may have been kept by another state, whose grants differ.
    if (keptIn !== state.treeCache.places) return this.grantedByGrants(level) & wanted;
    let at = (level.masksAt ??= pack(state, level, keptIn.grantMasks));
    if (at === NOT_PACKED) return this.grantedByGrants(level) & wanted;
    const masks = keptIn.grantMasks.words;
    const { sets, set } = this;
    let lacking = wanted;
    for (; lacking !== 0 && masks[at] !== END; at += 2) {
      const given = masks[at + 1] as number;
      if (given & lacking && sets.has(set, masks[at] as number)) lacking &= ~given;
    }
    return wanted & ~lacking;
  }

  private grantedByGrants(level: Place): number {
    const { context, sets, set } = this;
    const { parent, object } = level;
    const last = (this.last ??= [0, 0, 0, 0, 0, 0]);
    const at = parent ? (parent.parent ? 4 : 2) : 0;
    if (last[at] === object.id) return last[at + 1] as number;
    const all = context.state.grantsOn(object.id);
    let mask = 0;
    for (const grant of all.length > 4 * sets.sizeOf(set) ? grantsAmong(all, sets.list(set)) : all) {
      if (sets.has(set, grant.granteeId)) mask |= givenBy(grant, level, context);
    }
    last[at] = object.id;
    return (last[at + 1] = mask);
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
