import { fail } from './errors';
import { METASTORE_ID, type GovernedTag, type Principal, type Securable } from './facts';
import { rulesOf } from './kinds';
import { awaitsFirstSync } from './mirror';
import { inWords, refOf } from './names';
import { placeOf } from './place';
import type { Privilege } from './privileges';
import { needInWords, reasonsFor } from './reasons';
import { reachFrom } from './requirements';
import { privilegeToRead } from './sharing';
import { missingIn } from './subject';
import type { Viewer } from './viewer';
import { listInWords } from './words';

/**
 * Who may change what. Each rule gives the reason why the viewer may not, or null: commands enforce it, and the
 * console shows it on the control. The viewer must see the object.
 */
export type Refusal = string | null;

export function enforce(refusal: Refusal): void {
  if (refusal !== null) fail('PERMISSION_DENIED', refusal);
}

function nameOf({ state }: Viewer, object: Securable): string {
  return inWords(refOf(state, object));
}

export function refusalToUse(viewer: Viewer, privilege: Privilege, object: Securable): Refusal {
  const { state, subject, principal } = viewer;
  const place = placeOf(state, object);
  const verdict = subject.judge(privilege, place);
  if (verdict.unmet.length === 0) return null;
  if (!place.shape.gives.has(privilege))
    return `Nobody can use ${needInWords(state, { place, privilege })}: it does not apply there.`;
  const reasons = reasonsFor(viewer, principal, place, verdict);
  const missing = missingIn(verdict).map((need) => needInWords(state, need));
  const others = reasons.filter(({ code }) => code !== 'MISSING').map(({ message }) => message);
  return [...(missing.length > 0 ? [`You need ${listInWords(missing)}.`] : []), ...others].join(' ');
}

export function refusalToManage(viewer: Viewer, object: Securable): Refusal {
  const { state, subject } = viewer;
  const place = placeOf(state, object);
  if (subject.canAt('MANAGE', place)) return null;
  if (subject.managesApartFromBindings(place)) {
    return `The ${nameOf(viewer, object)} is not bound to this workspace, so only its bindings can be changed from here.`;
  }
  if (object.id === METASTORE_ID) return 'Only the metastore admin may do this.';
  const holders = place.shape.gives.has('MANAGE') ? 'its owner, a holder of MANAGE' : 'its owner';
  const usage = place.parent ? ', with the USE privileges above it,' : '';
  return `Only a manager of ${nameOf(viewer, object)} may do this: ${holders}${usage} or the metastore admin.`;
}

export function refusalToBind(viewer: Viewer, object: Securable): Refusal {
  return viewer.subject.managesApartFromBindings(placeOf(viewer.state, object))
    ? null
    : refusalToManage(viewer, object);
}

/** For every change but grants, owners and bindings: the catalog must be writable from here. */
function refusalToWrite(viewer: Viewer, object: Securable): Refusal {
  const { state, workspace } = viewer.context;
  const { top } = placeOf(state, object);
  if (top.kind !== 'CATALOG' || !top.isolated) return null;
  if (workspace) {
    const isWritable = reachFrom(state, workspace.id, top) === 'READ WRITE';
    return isWritable ? null : `The ${nameOf(viewer, top)} cannot be changed from workspace ${workspace.name}.`;
  }
  const isWritable = state.bindingsOf.at(top.id).some(({ readOnly }) => !readOnly);
  return isWritable ? null : `The ${nameOf(viewer, top)} is isolated, and no workspace is bound to it for writing.`;
}

/** Dropping, replacing, and setting row filters and masks. */
export function refusalToAlter(viewer: Viewer, object: Securable): Refusal {
  return refusalToManage(viewer, object) ?? refusalToWrite(viewer, object);
}

/** A table keeps its owner when it is replaced, and a streaming one would run the new query with that owner's rights. */
export function refusalToReplace(viewer: Viewer, object: Securable, subtype: string | undefined): Refusal {
  const { subject } = viewer;
  const borrowsRights = subtype === 'STREAMING' && !subject.owns(object) && !subject.isMetastoreAdmin;
  const limit = `Only the owner of ${nameOf(viewer, object)} or the metastore admin may replace it with a streaming table.`;
  return refusalToAlter(viewer, object) ?? (borrowsRights ? limit : null);
}

export function refusalToRevoke(viewer: Viewer, object: Securable): Refusal {
  const { subject } = viewer;
  if (object.id === METASTORE_ID) {
    // A mirror's account admins are its own, and upstream gives them nothing.
    if (viewer.state.upstream) return subject.isMetastoreAdmin ? null : 'Only the metastore admin may do this.';
    return subject.isMetastoreAdmin || subject.isAccountAdmin
      ? null
      : 'Only the metastore admin or an account admin may do this.';
  }
  if (object.kind !== 'SHARE') return refusalToManage(viewer, object);
  if (subject.can('MANAGE', object)) return null;
  if (subject.canOnMetastore('USE SHARE') && subject.canOnMetastore('SET SHARE PERMISSION')) return null;
  return `This takes owning ${nameOf(viewer, object)}, or both USE SHARE and SET SHARE PERMISSION.`;
}

/** Without `privilege`: whether the viewer may grant anything here. */
export function refusalToGrant(viewer: Viewer, object: Securable, privilege?: string): Refusal {
  const { top, shape } = placeOf(viewer.state, object);
  const isForOwner = privilege === 'EXTERNAL USE SCHEMA' && shape.gives.has(privilege);
  return (
    refusalToRevoke(viewer, object) ??
    (isForOwner && !viewer.subject.owns(top)
      ? `Only the owner of ${nameOf(viewer, top)} may grant ${privilege}.`
      : null)
  );
}

export function refusalToShareWith(viewer: Viewer, recipient: Securable): Refusal {
  if (viewer.subject.owns(recipient) || viewer.subject.canOnMetastore('USE RECIPIENT')) return null;
  return `Sharing with ${nameOf(viewer, recipient)} takes owning it, or USE RECIPIENT.`;
}

export function runsWithOwnersRights({ kind, subtype }: Securable): boolean {
  return rulesOf(kind).defined === true || subtype === 'STREAMING' || kind === 'MODEL' || kind === 'SHARE';
}

/** `to` is undefined for a name that nobody has. */
export function refusalToTransfer(viewer: Viewer, object: Securable, to: Principal | undefined): Refusal {
  const { subject } = viewer;
  const isLimited = runsWithOwnersRights(object) && !subject.isMetastoreAdmin && !subject.holder().is(to?.id ?? null);
  const limit = `The ${nameOf(viewer, object)} works with its owner's rights, so you may pass it only to yourself or a group that you are in.`;
  return refusalToRevoke(viewer, object) ?? (isLimited ? limit : null);
}

export function refusalToRename(viewer: Viewer, object: Securable): Refusal {
  const { createdWith } = rulesOf(object.kind);
  const takesCreating = createdWith && ['SCHEMA', 'SHARE', 'RECIPIENT', 'PROVIDER'].includes(object.kind);
  return (
    refusalToAlter(viewer, object) ??
    (takesCreating ? refusalToUse(viewer, createdWith, viewer.state.securable(object.parentId)) : null)
  );
}

export function refusalToRedefine(viewer: Viewer, object: Securable): Refusal {
  return viewer.subject.owns(object)
    ? refusalToAlter(viewer, object)
    : `Only the owner of ${nameOf(viewer, object)} may change its query.`;
}

/** Comments, and a table's columns. */
export function refusalToDescribe(viewer: Viewer, object: Securable): Refusal {
  const editing = object.kind === 'TABLE' ? 'MODIFY' : object.kind === 'CLEAN ROOM' ? 'MODIFY CLEAN ROOM' : null;
  return editing && viewer.subject.can(editing, object) ? null : refusalToAlter(viewer, object);
}

export function refusalToTag(viewer: Viewer, object: Securable): Refusal {
  const takesTags = placeOf(viewer.state, object).shape.gives.has('APPLY TAG');
  return takesTags ? refusalToUse(viewer, 'APPLY TAG', object) : refusalToManage(viewer, object);
}

export function refusalToAssign(viewer: Viewer, tag: GovernedTag): Refusal {
  const { subject, state } = viewer;
  if (subject.isAccountAdmin) return null;
  const mayAssign = state.linksTo.at(tag.id).some((link) => subject.holder().is(link.fromId));
  return mayAssign ? null : `The tag '${tag.key}' is governed: setting or removing it takes ASSIGN.`;
}

/** Without `asset`: whether the viewer may add anything. */
export function refusalToAddAsset(viewer: Viewer, holder: Securable, asset?: Securable): Refusal {
  if (holder.kind === 'CLEAN ROOM') return refusalToUse(viewer, 'MODIFY CLEAN ROOM', holder);
  if (!viewer.subject.owns(holder)) return `Only the owner of ${nameOf(viewer, holder)} may add to it.`;
  const reading = asset && privilegeToRead(asset);
  return reading ? refusalToUse(viewer, reading, asset) : null;
}

export function refusalToRemoveAsset(viewer: Viewer, holder: Securable): Refusal {
  return holder.kind === 'CLEAN ROOM'
    ? refusalToUse(viewer, 'MODIFY CLEAN ROOM', holder)
    : refusalToManage(viewer, holder);
}

/** The privilege that reading the far end of a lineage edge takes; null where there is nothing to read. */
export function privilegeToTrace(end: Securable): Privilege | null {
  if (end.kind === 'EXTERNAL LOCATION') return 'READ FILES';
  if (rulesOf(end.kind).namespace === 'FUNCTION') return 'EXECUTE';
  return end.kind === 'SCHEMA' ? null : privilegeToRead(end);
}

export function refusalToMountShare(viewer: Viewer, provider: Securable): Refusal {
  const { subject, state } = viewer;
  if (provider.subtype === 'MARKETPLACE' && subject.canOnMetastore('USE MARKETPLACE ASSETS')) return null;
  const metastore = state.securable(METASTORE_ID);
  return (
    refusalToUse(viewer, 'CREATE CATALOG', metastore) ??
    (subject.owns(provider) ? null : refusalToUse(viewer, 'USE PROVIDER', metastore))
  );
}

/** For the location over a path, which the viewer did not name and may not see. */
export function refusalToUsePath(viewer: Viewer, privilege: Privilege, location: Securable): Refusal {
  if (viewer.sees(location)) return refusalToUse(viewer, privilege, location);
  return `You need ${privilege} on an external location over this path.`;
}

/** Principals, their memberships and roles, and governed tags. */
export function refusalToAdminister(viewer: Viewer): Refusal {
  return viewer.subject.isAccountAdmin ? null : 'Only an account admin may do this.';
}

export function refusalToCreateWorkspace(viewer: Viewer): Refusal {
  return refusalToRevoke(viewer, viewer.state.securable(METASTORE_ID));
}

/** A restored object keeps its owner and grants, and a view its owner's rights, which no creator could arrange. */
export function refusalToRestore({ subject }: Viewer): Refusal {
  return subject.isMetastoreAdmin ? null : 'Only the metastore admin may bring back what was dropped or replaced.';
}

export function refusalToImport({ subject, state }: Viewer): Refusal {
  if (state.upstream || awaitsFirstSync(state))
    return 'Grantline mirrors a connected metastore, so its facts come from syncs and not from files.';
  return subject.isMetastoreAdmin && subject.isAccountAdmin
    ? null
    : 'Importing is for a metastore admin who is also an account admin.';
}
