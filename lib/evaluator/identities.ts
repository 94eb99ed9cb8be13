import { ACCOUNT_USERS_ID, type Principal } from './facts';
import { memo } from './memo';
import { IdLayer } from './state/id-layer';
import { IdSets } from './state/id-sets';
import { IdTable } from './state/id-table';
import type { State } from './state/state';

/** In place of a workspace's id: one that has no groups and that nothing is bound to. */
export const PLAIN_WORKSPACE = 0;
/** In place of a workspace's id: every workspace's groups count, and bindings do not. */
export const ANY_WORKSPACE = -1;

const NO_HOMES: readonly number[] = [];

export function countsIn(principal: Principal, workspaceId: number): boolean {
  return principal.workspaceId === null || workspaceId === ANY_WORKSPACE || principal.workspaceId === workspaceId;
}

/** Each identity, mapped to the one through which the shortest chain of memberships reaches it. */
export function membershipChains(state: State, principalId: number, workspaceId: number): Map<number, number | null> {
  const reachedFrom = new Map<number, number | null>();
  const visit = (id: number, from: number | null): void => {
    // Someone who looks at the past may not have existed then.
    const principal = state.principals.get(id);
    if (principal && !reachedFrom.has(id) && countsIn(principal, workspaceId)) reachedFrom.set(id, from);
  };
  visit(principalId, null);
  visit(ACCOUNT_USERS_ID, principalId);
  // A Map's iterator also visits what is added on the way, which makes this breadth-first.
  for (const id of reachedFrom.keys()) for (const { groupId } of state.groupsOf.view(id)) visit(groupId, id);
  return reachedFrom;
}

/** Principals' identities, as far as they have been asked for. It outlives a fork, so each call brings its own state. */
export class KnownIdentities {
  readonly sets = new IdSets();
  /** Each set plus one, so that 0 is none. */
  private readonly anywhere = new IdTable();
  /** These two hold only the principals that have a home. */
  private readonly homes = new IdLayer<readonly number[]>();
  private readonly byWorkspace = new Map<string, number>();

  static of(state: State): KnownIdentities {
    return (state.membershipCache.identities ??= new KnownIdentities());
  }

  /** The workspaces whose groups are among a principal's identities, once `setIn` has been asked about it. */
  homesOf(principalId: number): readonly number[] {
    return this.homes.get(principalId) ?? NO_HOMES;
  }

  /** One of `sets`. */
  setIn(state: State, principalId: number, workspaceId: number): number {
    const anywhere = (this.anywhere.get(principalId) || this.learn(state, principalId)) - 1;
    const homes = workspaceId === ANY_WORKSPACE ? undefined : this.homes.get(principalId);
    if (!homes) return anywhere;
    return this.narrowSet(state, principalId, homes.includes(workspaceId) ? workspaceId : PLAIN_WORKSPACE);
  }

  private narrowSet(state: State, principalId: number, workspaceId: number): number {
    return memo(this.byWorkspace, `${principalId} ${workspaceId}`, () =>
      this.sets.add(sortedIdentities(state, principalId, workspaceId)),
    );
  }

  private learn(state: State, principalId: number): number {
    const ids = sortedIdentities(state, principalId, ANY_WORKSPACE);
    const homes = new Set(ids.flatMap((id) => state.principal(id).workspaceId ?? []));
    if (homes.size > 0) this.homes.set(principalId, [...homes]);
    this.anywhere.swap(principalId, this.sets.add(ids) + 1);
    return this.anywhere.get(principalId);
  }
}

function sortedIdentities(state: State, principalId: number, workspaceId: number): number[] {
  return [...membershipChains(state, principalId, workspaceId).keys()].sort((a, b) => a - b);
}

/** Sorted ids; by default with the groups of every workspace. */
export function identitiesOf(state: State, principalId: number, workspaceId = ANY_WORKSPACE): number[] {
  const known = KnownIdentities.of(state);
  return known.sets.list(known.setIn(state, principalId, workspaceId));
}
