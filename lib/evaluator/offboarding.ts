import { refusalToAdminister, type Refusal } from './authority';
import type { Principal } from './facts';
import type { Viewer } from './viewer';

/** Whoever offboarded themselves would lose, halfway through, the rights that the rest takes. */
export function refusalToOffboard(viewer: Viewer, leaver: Principal): Refusal {
  const own = leaver.id === viewer.principal.id ? 'Another account admin must offboard you.' : null;
  return refusalToAdminister(viewer) ?? own;
}

/** Anyone else may leave something of a leaver's behind, unseen or out of their hands. */
export function reachesWholeEstate({ subject }: Viewer): boolean {
  return subject.isMetastoreAdmin;
}
