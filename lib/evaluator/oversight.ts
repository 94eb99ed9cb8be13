import type { Grant, Securable } from './facts';
import { memo } from './memo';
import { isPrivilege } from './privileges';
import { isOversight } from './shapes';
import type { Viewer } from './viewer';

function givesOversight(privilege: string): boolean {
  return isPrivilege(privilege) && isOversight(privilege);
}

/** Whether there is an object on which the viewer's questions about other people are answered. It looks only at what the viewer holds. */
export function asksAboutOthers(viewer: Viewer): boolean {
  const { state, subject } = viewer;
  const oversees = ({ privilege, securableId }: Grant): boolean =>
    givesOversight(privilege) && viewer.readsMetadata(state.securable(securableId));
  const isOverseer = (id: number): boolean => state.ownedBy.count(id) > 0 || state.grantsTo.at(id).some(oversees);
  return subject.canOnMetastore('READ METADATA') || subject.holder().identities().some(isOverseer);
}

/** The outermost objects whose metadata the viewer reads; undefined for the metastore, and for more than `most`. */
export function overseenRoots(viewer: Viewer, most: number): Securable[] | undefined {
  const { state, subject, seesAll } = viewer;
  if (seesAll || subject.canOnMetastore('READ METADATA')) return undefined;
  const identities = subject.holder().identities();
  if (identities.reduce((sum, id) => sum + state.ownedBy.count(id), 0) > most) return undefined;
  const held = identities.flatMap((id): Securable[] => [
    ...state.ownedBy.at(id),
    ...state.grantsTo
      .at(id)
      .filter(({ privilege }) => givesOversight(privilege))
      .map(({ securableId }) => state.securable(securableId)),
  ]);
  const readable = new Map<number, boolean>();
  const isReadable = (id: number): boolean => memo(readable, id, () => viewer.readsMetadata(state.securable(id)));
  const roots = held.filter(({ id, parentId }) => (parentId === 0 || !isReadable(parentId)) && isReadable(id));
  return roots.length > most ? undefined : roots;
}
