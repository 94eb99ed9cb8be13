import { grantsOf } from '@/lib/commands/grants';
import type { Change, Grant, Securable } from '@/lib/evaluator/facts';
import { memo } from '@/lib/evaluator/memo';
import { granteeName, refOf, type ObjectRef } from '@/lib/evaluator/names';
import { compareText } from '@/lib/evaluator/order';
import { goesWithAllPrivileges, isPrivilege } from '@/lib/evaluator/privileges';
import type { State } from '@/lib/evaluator/state/state';

/** What to do, in a metastore that has no end dates, to one grantee's privileges on one object. */
export interface GrantDifference {
  granteeId: number;
  /** A principal, or on a share a recipient. */
  grantee: string;
  /** To go first. */
  revoke: string[];
  /** To go second. After a revoke of ALL PRIVILEGES, this has the neighbours that went with it. */
  grant: string[];
  /** The whole set afterwards. */
  privileges: string[];
  /** The grants that do not count, and that are new or go with a revoke. */
  leftOut: Grant[];
}

export interface ObjectDifference {
  objectId: number;
  /** As it is named afterwards. */
  object: ObjectRef;
  /** By grantee. */
  grants: GrantDifference[];
  /** Null when it stays. */
  owner: { id: number; name: string } | null;
}

/** One grantee's grants on one object. */
export interface Holding {
  granteeId: number;
  grantee: string;
  before: readonly Grant[];
  after: readonly Grant[];
}

/** The facts that a difference is worked out from. */
export interface ObjectChange extends Omit<ObjectDifference, 'grants'> {
  holdings: Holding[];
}

/** Whether a grant is to be carried over. */
export type Counts = (grant: Grant) => boolean;

export function isStanding(grant: Grant): boolean {
  return grant.expiresAt === null;
}

export function isAmong(grants: readonly Grant[], { privilege, expiresAt }: Grant): boolean {
  return grants.some((other) => other.privilege === privilege && other.expiresAt === expiresAt);
}

/** Each once, in order. */
function privilegesOf(grants: readonly Grant[]): string[] {
  return [...new Set(grants.map(({ privilege }) => privilege))].sort();
}

function grantDifference(
  before: readonly Grant[],
  after: readonly Grant[],
  counts: Counts = () => true,
): Omit<GrantDifference, 'granteeId' | 'grantee'> {
  const had = privilegesOf(before.filter(counts));
  const privileges = privilegesOf(after.filter(counts));
  const isKept = (privilege: string): boolean =>
    (had.includes(privilege) ? privileges : privilegesOf(after)).includes(privilege);
  const revoke = privilegesOf(before).filter((privilege) => !isKept(privilege));
  // One that we do not know may well go with ALL PRIVILEGES, and granting it twice does no harm.
  const isTaken = (privilege: string): boolean =>
    revoke.includes(privilege) ||
    (revoke.includes('ALL PRIVILEGES') && (goesWithAllPrivileges(privilege) || !isPrivilege(privilege)));
  return {
    revoke,
    grant: privileges.filter((privilege) => !had.includes(privilege) || isTaken(privilege)),
    privileges,
    leftOut: after.filter((grant) => !counts(grant) && (!isAmong(before, grant) || isTaken(grant.privilege))),
  };
}

/** The objects whose grants or owner the changes touch, each with the grantees concerned. */
export function touchedBy(changes: Iterable<Change>, touched = new Map<number, number[]>()): Map<number, number[]> {
  for (const change of changes) {
    if (change.type === 'securable' && change.before && change.after) memo(touched, change.after.id, () => []);
    if (change.type !== 'grant') continue;
    for (const grant of [change.before, change.after]) {
      if (grant) memo(touched, grant.securableId, () => []).push(grant.granteeId);
    }
  }
  return touched;
}

/** Undefined when the object is gone. The owner that an object is made with is no change. */
export function objectChange(
  before: State,
  after: State,
  objectId: number,
  granteeIds: readonly number[],
): ObjectChange | undefined {
  const object = after.securables.get(objectId);
  if (!object) return undefined;
  const exists = (id: number): boolean => Boolean(after.principals.get(id) ?? after.securables.get(id));
  // By name, since a principal that was dropped and made again is one and the same elsewhere.
  const named = new Map<string, number[]>();
  for (const id of new Set(granteeIds)) memo(named, granteeName(exists(id) ? after : before, id), () => []).push(id);
  const holdings = [...named]
    .map(([grantee, ids]) => {
      const heldIn = (state: State): Grant[] => ids.flatMap((id) => grantsOf(state, objectId, id));
      return { granteeId: Math.max(...ids), grantee, before: heldIn(before), after: heldIn(after) };
    })
    .sort(byGrantee);
  return { objectId, object: refOf(after, object), holdings, owner: newOwner(before, after, object) };
}

export function byGrantee(a: Holding, b: Holding): number {
  return compareText(a.grantee, b.grantee);
}

export function differenceOf({ objectId, object, holdings, owner }: ObjectChange, counts?: Counts): ObjectDifference {
  const grants = holdings
    .map(({ granteeId, grantee, before, after }) => ({ granteeId, grantee, ...grantDifference(before, after, counts) }))
    .filter(({ revoke, grant, leftOut }) => revoke.length + grant.length + leftOut.length > 0);
  return { objectId, object, grants, owner };
}

function newOwner(before: State, after: State, { id, ownerId }: Securable): ObjectDifference['owner'] {
  const former = before.securables.get(id);
  if (!former || ownerId === null || ownerId === former.ownerId) return null;
  return { id: ownerId, name: after.principal(ownerId).name };
}

/** The net effect of a change set on grants and owners, containers first. Every grant counts unless `counts` says otherwise. */
export function accessDifferences(
  before: State,
  after: State,
  changes: Iterable<Change>,
  counts?: Counts,
): ObjectDifference[] {
  return [...touchedBy(changes)]
    .flatMap(([id, granteeIds]) => objectChange(before, after, id, granteeIds) ?? [])
    .map((change) => differenceOf(change, counts))
    .filter(({ grants, owner }) => grants.length > 0 || owner)
    .sort((a, b) => compareText(a.object.name, b.object.name));
}
