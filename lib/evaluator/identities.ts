import { ACCOUNT_USERS_ID, type Principal } from './facts';
import { IdLayer } from './state/id-layer';
import type { State } from './state/state';

/** In place of a workspace's id: one that has no groups and that nothing is bound to. */
export const PLAIN_WORKSPACE = 0;
/** In place of a workspace's id: every workspace's groups count, and bindings do not. */
export const ANY_WORKSPACE = -1;

export interface Identities {
  /** Sorted ids, with the groups of every workspace. */
  readonly anywhere: readonly number[];
  /** The workspaces whose groups are among them. */
  readonly homes: readonly number[];
  byWorkspace?: Map<number, readonly number[]>;
}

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

function sortedIdentities(state: State, principalId: number, workspaceId: number): number[] {
  return [...membershipChains(state, principalId, workspaceId).keys()].sort((a, b) => a - b);
}

export function identitiesOf(state: State, principalId: number): Identities {
  const cache = (state.membershipCache.identities ??= new IdLayer());
  let identities = cache.get(principalId);
  if (!identities) cache.set(principalId, (identities = findIdentities(state, principalId)));
  return identities;
}

function findIdentities(state: State, principalId: number): Identities {
  const anywhere = sortedIdentities(state, principalId, ANY_WORKSPACE);
  const homes = new Set(anywhere.flatMap((id) => state.principal(id).workspaceId ?? []));
  return { anywhere, homes: homes.size === 0 ? NO_HOMES : [...homes], byWorkspace: undefined };
}

/** Sorted ids. */
export function identitiesIn(state: State, principalId: number, workspaceId: number): readonly number[] {
  const identities = identitiesOf(state, principalId);
  if (workspaceId === ANY_WORKSPACE || identities.homes.length === 0) return identities.anywhere;
  const key = identities.homes.includes(workspaceId) ? workspaceId : PLAIN_WORKSPACE;
  const cache = (identities.byWorkspace ??= new Map<number, readonly number[]>());
  let sorted = cache.get(key);
  if (!sorted) cache.set(key, (sorted = sortedIdentities(state, principalId, key)));
  return sorted;
}
