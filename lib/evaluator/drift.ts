import { refusalToAdminister, refusalToRevoke, type Refusal } from './authority';
import { METASTORE_ID } from './facts';
import type { Viewer } from './viewer';

/** Null stands for drift in principals and memberships. */
export function seesDriftOn(viewer: Viewer, securableId: number | null): boolean {
  return securableId === null ? viewer.seesDirectory : viewer.readsRecordsOf(securableId);
}

/** Whoever could make the change may accept it. */
export function refusalToDecideDriftOn(viewer: Viewer, securableId: number | null): Refusal {
  const { state, subject } = viewer;
  if (securableId === null) return subject.isMetastoreAdmin ? null : refusalToAdminister(viewer);
  return refusalToRevoke(viewer, state.securables.get(securableId) ?? state.securable(METASTORE_ID));
}
