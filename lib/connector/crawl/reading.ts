import type { Gap, PrincipalKind } from '@/lib/evaluator/facts';
import { rulesOf } from '@/lib/evaluator/kinds';
import type { ObjectRef } from '@/lib/evaluator/names';
import { Pacer } from '@/lib/pacer';
import type { UpstreamBinding, UpstreamGrant } from '../client/client';
import type { MirroredDetails, UpstreamObject } from '../client/objects';
import type { UpstreamPrincipal } from '../client/scim';

export type Lack = Pick<Gap, 'part' | 'cause'>;
export type Failure = 'STALE' | 'INCOMPLETE';

/** One object as a sync found it, with all in it. */
export interface Seen extends UpstreamObject {
  /** The mirror's id, once it is matched or made. */
  id?: number;
  /** Undefined when they could not be read. */
  grants?: UpstreamGrant[];
  /** The token was shown everyone's grants, so that an absence means something. */
  grantsAreWhole?: boolean;
  /** The sections of `details` that differ from the mirror's, for an object that it has. */
  changedDetails?: MirroredDetails;
  bindings?: UpstreamBinding[];
  children?: Seen[];
  /** The kinds of child of which there may be more than were found, and why. */
  unlisted?: Map<string, Failure>;
  lacks?: Lack[];
}

export interface Directory {
  principals: UpstreamPrincipal[];
  /** The kinds of which there are no more than were found. */
  listedKinds: Set<PrincipalKind>;
  /** The keys of the groups whose members could not be read. */
  unreadGroups: Set<string>;
  failure?: Failure;
}

/** All that one sync read. */
export interface Reading {
  metastore: Seen;
  directory: Directory;
  /** The workspace that the calls were made from. */
  workspace?: string;
}

/** A call that failed and left a gap. */
export interface Problem {
  /** What it was about; null for principals. */
  object: ObjectRef | null;
  message: string;
}

/** What no two objects in one container share. */
export function nameOf({ kind, name }: ObjectRef): string {
  return `${rulesOf(kind).namespace} ${name}`;
}

/** Upstream's ids are unique only within a kind. */
export function keyOf({ kind, key }: { kind: string; key?: string }): string | undefined {
  return key && `${rulesOf(kind).namespace}:${key}`;
}

export function lack(seen: Seen, part: Gap['part'], cause: Gap['cause']): void {
  (seen.lacks ??= []).push({ part, cause });
}

/** Visits containers first, and lets other requests in meanwhile. */
export async function walk(root: Seen, visit: (seen: Seen, parent: Seen | null) => void): Promise<void> {
  const pacer = new Pacer();
  const containers = [root];
  visit(root, null);
  for (const parent of containers) {
    for (const child of parent.children ?? []) {
      if (pacer.isDue) await pacer.pause();
      visit(child, parent);
      if (child.children) containers.push(child);
    }
  }
}

/** A listing that failed may be tried again with luck, so it outranks one that the token may not see. */
export function worseOf(a: Failure | undefined, b: Failure): Failure {
  return a === 'STALE' ? a : b;
}
