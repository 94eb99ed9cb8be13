import { TypedFastBitSet } from 'typedfastbitset';
import { ACCOUNT_USERS_ID, holdsRights, type Principal } from './facts';
import { hashOf } from './hash';
import { countsIn, identitiesOf } from './identities';
import { memo } from './memo';
import { IdLayer } from './state/id-layer';
import type { Stale } from './state/stale';
import type { State } from './state/state';

/** A set of people, each by its place in a roster. */
export type Crowd = TypedFastBitSet;

export function emptyCrowd(): Crowd {
  return new TypedFastBitSet();
}

/** Shared, and so never to be changed. Other crowds may be empty too. */
export const NOBODY = emptyCrowd();

/** Users and service principals, numbered in order of name. */
export class Roster {
  readonly people: Principal[] = [];
  readonly slots: Pick<IdLayer<number>, 'get' | 'has'>;
  /** `NOBODY`, with room for everyone. */
  readonly blank: Crowd;
  private nameHashes?: Int32Array;

  constructor(sortedPrincipals: readonly Principal[]) {
    const slots = new IdLayer<number>();
    for (const principal of sortedPrincipals) {
      if (principal.kind !== 'GROUP') slots.set(principal.id, this.people.push(principal) - 1);
    }
    this.slots = slots;
    this.blank = this.nobody();
  }

  /** With room for everyone, so that it never has to grow. */
  nobody(): Crowd {
    return TypedFastBitSet.fromWords(new Uint32Array((this.people.length >>> 5) + 1));
  }

  peopleIn(crowd: Crowd): Principal[] {
    return crowd.array().map((slot) => this.people[slot] as Principal);
  }

  /** The sum of their names' hashes, which are kept, since fetching thousands of names takes milliseconds. */
  checksumOf(crowd: Crowd): number {
    const hashes = (this.nameHashes ??= new Int32Array(this.people.length));
    let sum = 0;
    for (const slot of crowd.array()) sum += hashes[slot] ||= hashOf((this.people[slot] as Principal).name);
    return sum;
  }
}

/** A group's members. The slots of a few take less memory than a crowd, and less time to add to one. */
export type Members = Crowd | Int32Array;
export const NO_SLOTS = new Int32Array();
/** A group with less than one in this many people has few. */
const PEOPLE_PER_LISTED = 128;

export function addMembers(crowd: Crowd, members: Members): void {
  if (members instanceof Int32Array) for (let at = 0; at < members.length; at++) crowd.add(members[at] as number);
  else crowd.union(members);
}

/** A group's own members: people by their slots, and groups by their ids. */
interface Listed {
  readonly slots: Int32Array;
  readonly groupIds: readonly number[];
}

/** Who is in each group, at any depth. It outlives the fork that made it, so each call brings a state of its own. */
export class Census {
  readonly active: Crowd;
  /** The workspaces whose groups have members, and so can change an answer. */
  readonly homes: number[];
  /** By workspace, then by group. */
  private readonly groups = new Map<number, IdLayer<Members>>();
  /** A group's memberships lie all over memory, and each group around it would otherwise go through them again. */
  private readonly listed: IdLayer<Listed>;

  /** `stale` is a census of the same principals, from before some groups' members changed. */
  constructor(
    state: State,
    readonly roster: Roster,
    stale?: Stale<Census, number>,
  ) {
    this.active = stale?.value.active ?? activeIn(state, roster);
    const hasOutsideMember = (group: Principal): boolean =>
      state.membersOf
        .view(group.id)
        .some(({ memberId }) => state.principal(memberId).workspaceId !== group.workspaceId);
    this.homes = state.workspaceGroups
      .entries()
      .filter(([, groups]) => groups.some(hasOutsideMember))
      .map(([workspaceId]) => workspaceId);
    this.listed = stale?.value.listed.fork() ?? new IdLayer();
    if (!stale) return;
    for (const groupId of stale.edits) this.listed.set(groupId, undefined);
    const changed = stale.edits.flatMap((groupId) => identitiesOf(state, groupId));
    for (const [workspaceId, known] of stale.value.groups) {
      const kept = known.fork();
      for (const groupId of changed) kept.set(groupId, undefined);
      this.groups.set(workspaceId, kept);
    }
  }

  /** Adds to `crowd` everyone who has this principal among their identities. */
  addHolder(state: State, crowd: Crowd, principalId: number, workspaceId: number): void {
    const slot = this.roster.slots.get(principalId);
    if (slot === undefined) addMembers(crowd, this.membersOfGroup(state, principalId, workspaceId));
    else crowd.add(slot);
  }

  /** At any depth, and none if it is no group. They are shared, and must not be changed. */
  membersOfGroup(state: State, groupId: number, workspaceId: number): Members {
    const known = memo(this.groups, workspaceId, () => new IdLayer<Members>());
    let members = known.get(groupId);
    if (members) return members;
    if (state.principals.get(groupId)?.kind !== 'GROUP') return NO_SLOTS;
    known.set(groupId, (members = this.membersAtAnyDepth(state, groupId, workspaceId)));
    return members;
  }

  private membersAtAnyDepth(state: State, groupId: number, workspaceId: number): Members {
    const groups = new Set([groupId]);
    const lists: Int32Array[] = [];
    for (const id of groups) {
      if (id === ACCOUNT_USERS_ID) return this.active;
      if (!countsIn(state.principal(id), workspaceId)) continue;
      const { slots, groupIds } = this.listedIn(state, id);
      lists.push(slots);
      for (const inner of groupIds) groups.add(inner);
    }
    const few = this.roster.people.length / PEOPLE_PER_LISTED;
    if (lists.length === 1 && (lists[0] as Int32Array).length < few) return lists[0] as Int32Array;
    const crowd = this.roster.nobody();
    for (const slots of lists) addMembers(crowd, slots);
    return crowd.size() < few ? Int32Array.from(crowd.array()) : crowd;
  }

  private listedIn(state: State, groupId: number): Listed {
    let listed = this.listed.get(groupId);
    if (listed) return listed;
    const [slots, groupIds]: [number[], number[]] = [[], []];
    for (const { memberId } of state.membersOf.view(groupId)) {
      const slot = this.roster.slots.get(memberId);
      if (slot === undefined) groupIds.push(memberId);
      else slots.push(slot);
    }
    this.listed.set(groupId, (listed = { slots: Int32Array.from(slots).sort(), groupIds }));
    return listed;
  }
}

function activeIn(state: State, roster: Roster): Crowd {
  const active = roster.nobody();
  roster.people.forEach(({ id }, slot) => {
    const person = state.principals.get(id);
    if (person && holdsRights(person)) active.add(slot);
  });
  return active;
}

export function censusOf(state: State): Census {
  const roster = (state.principalCache.roster ??= new Roster(state.sortedPrincipals()));
  const cache = state.membershipCache;
  return (cache.census ??= new Census(state, roster, cache.staleCensus));
}
