import type { Caveat } from '../caveats';
import type { Context } from '../context';
import type { Principal, Securable } from '../facts';
import type { Ground } from '../holding';
import type { Privilege } from '../privileges';
import type { Viewer } from '../viewer';
import type { FindingFix } from './fixes';
import type { FindingType, Severity } from './types';

/** The objects that a finding puts at stake in one way, and for whom, where that is not everyone. */
export interface Stake {
  readonly privilege: Privilege;
  readonly objects: readonly Securable[];
  readonly people?: readonly Principal[];
}

/** Plain data, the same whoever asks, so that it can outlive the fork that it was found on. */
export interface Finding<Evidence = unknown> {
  readonly type: FindingType;
  /** Made of ids, so it survives a rename, and another grant or owner never gets the same. */
  readonly key: string;
  readonly severity: Severity;
  readonly object: Securable;
  /** The grantee or owner that it is about. */
  readonly principal: Principal | null;
  readonly stakes?: readonly Stake[];
  /** The ids of any other facts that make it what it is. One more makes it worse. */
  readonly factors?: readonly number[];
  readonly evidence: Evidence;
}

/** A finding in the words, and with the fixes, that one viewer may hear. */
export interface Account {
  reason: string;
  fixes: FindingFix[];
  caveats?: Caveat[];
}

/** Findings, with a null wherever the caller may pause. */
export type Search<Evidence = unknown> = Generator<Finding<Evidence> | null>;

export interface Rule<Evidence = unknown> {
  /** The context names no workspace: a finding is about access from anywhere. */
  find(context: Context): Search<Evidence>;
  /** The part that a viewer with a limited view may know of; null for none. Without this, all of it. */
  narrow?(finding: Finding<Evidence>, readable: (objects: Stake['objects']) => Stake['objects']): Finding | null;
  /** For a finding that a fix may leave standing: whether the object, as it is in this context, still has it. */
  persists?(context: Context, object: Securable): boolean;
  /** The viewer must read the metadata of the finding's object. */
  tell(viewer: Viewer, finding: Finding<Evidence>): Account;
}

/** A finding about one grant, or about one owner of one object. */
export function findingOn({ state }: Context, type: FindingType, severity: Severity, ground: Ground): Finding<Ground> {
  const { holderId, level, grant } = ground;
  const key = grant ? `${type}-${grant.id}` : `${type}-${level.object.id}-${holderId}`;
  return { type, key, severity, object: level.object, principal: state.principal(holderId), evidence: ground };
}
