import type { Refusal } from './authority';
import type { Viewer } from './viewer';

function isAdmin({ subject, seesAll }: Viewer): boolean {
  return seesAll || subject.isAccountAdmin || subject.isMetastoreAdmin;
}

/** They tell who signed in, when and from where, which is no part of the metastore's metadata. */
export function refusalToReadSecurityEvents(viewer: Viewer): Refusal {
  return isAdmin(viewer) ? null : 'Only an account admin or the metastore admin may read security events.';
}

/** A refusal is words alone and may name any object, so it is for those from whom none is hidden. */
export function seesRefusalText(viewer: Viewer): boolean {
  return viewer.hasFullView;
}

/** A chain with anything left out cannot be checked, so the export is never filtered. */
export function refusalToExportLog(viewer: Viewer): Refusal {
  return isAdmin(viewer) && viewer.hasFullView
    ? null
    : 'The whole log is for an admin who has READ METADATA on the metastore, and has chosen no workspace.';
}
