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

/** Whether a grant is to be carried over. */
export type Counts = (grant: Grant) => boolean;

export function isStanding(grant: Grant): boolean {
  return grant.expiresAt === null;
}

/** Each once, in order. */
export function privilegesOf(grants: readonly Grant[]): string[] {
  return [...new Set(grants.map(({ privilege }) => privilege))].sort();
}

/** One grantee's grants on one object, before and after. */
export function grantDifference(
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
  const isNew = (grant: Grant): boolean =>
    !before.some(({ id, expiresAt }) => id === grant.id && expiresAt === grant.expiresAt);
  return {
    revoke,
    grant: privileges.filter((privilege) => !had.includes(privilege) || isTaken(privilege)),
    privileges,
    leftOut: after.filter((grant) => !counts(grant) && (isNew(grant) || isTaken(grant.privilege))),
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

/** Undefined when nothing differs, or the object is gone. The owner that an object is made with is no difference. */
export function objectDifference(
  before: State,
  after: State,
  objectId: number,
  granteeIds: readonly number[],
  counts?: Counts,
): ObjectDifference | undefined {
  const object = after.securables.get(objectId);
  if (!object) return undefined;
  const exists = (id: number): boolean => Boolean(after.principals.get(id) ?? after.securables.get(id));
  // By name, since a principal that was dropped and made again is one and the same elsewhere.
  const named = new Map<string, number[]>();
  for (const id of new Set(granteeIds)) memo(named, granteeName(exists(id) ? after : before, id), () => []).push(id);
  const grants = [...named]
    .map(([grantee, ids]) => {
      const heldIn = (state: State): Grant[] => ids.flatMap((id) => grantsOf(state, objectId, id));
      return { granteeId: Math.max(...ids), grantee, ...grantDifference(heldIn(before), heldIn(after), counts) };
    })
    .filter(({ revoke, grant, leftOut }) => revoke.length + grant.length + leftOut.length > 0)
    .sort((a, b) => compareText(a.grantee, b.grantee));
  const owner = newOwner(before, after, object);
  return grants.length > 0 || owner ? { objectId, object: refOf(after, object), grants, owner } : undefined;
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
    .flatMap(([id, granteeIds]) => objectDifference(before, after, id, granteeIds, counts) ?? [])
    .sort((a, b) => compareText(a.object.name, b.object.name));
}
