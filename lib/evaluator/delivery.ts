import type { Refusal } from './authority';
import type { Viewer } from './viewer';

/** A webhook makes the server call out, and carries what requests say to wherever it points. */
export function refusalToManageDelivery({ subject }: Viewer): Refusal {
  return subject.isAccountAdmin || subject.isMetastoreAdmin
    ? null
    : 'Only an account admin or the metastore admin may manage how notifications are sent.';
}

/** A queued message is words alone and may name any object, so it is for those from whom none is hidden. */
export function seesQueuedText(viewer: Viewer): boolean {
  return viewer.hasFullView;
}
