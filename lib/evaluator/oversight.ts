import type { Securable } from './facts';
import { isLive } from './holding';
import { identitiesOf } from './identities';
import { memo } from './memo';
import { isPrivilege } from './privileges';
import { isOversight } from './shapes';
import type { Viewer } from './viewer';

function givesOversight(privilege: string): boolean {
  return isPrivilege(privilege) && isOversight(privilege);
}

/** Whether the viewer could read the metadata of anything. It looks only at what the viewer itself holds. */
export function mayOversee({ context, state, principal, hasFullView }: Viewer): boolean {
  const oversees = (id: number): boolean =>
    state.ownedBy.count(id) > 0 ||
    state.grantsTo.at(id).some((grant) => givesOversight(grant.privilege) && isLive(grant, context));
  return hasFullView || identitiesOf(state, principal.id).some(oversees);
}

/** Whether there is an object, here and now, on which the viewer's questions about other people are answered. */
export function asksAboutOthers(viewer: Viewer): boolean {
  const { state } = viewer;
  const oversees = (id: number): boolean =>
    state.ownedBy.count(id) > 0 ||
    state.grantsTo
      .at(id)
      .some(
        ({ privilege, securableId }) => givesOversight(privilege) && viewer.readsMetadata(state.securable(securableId)),
      );
  return viewer.subject.canOnMetastore('READ METADATA') || viewer.subject.holder().identities().some(oversees);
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
