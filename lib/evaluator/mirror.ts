import type { Refusal } from './authority';
import { METASTORE_ID, type Change, type FactType } from './facts';
import type { State } from './state/state';

const THINGS: Record<FactType, string> = {
  principal: 'users, groups and service principals',
  membership: 'memberships',
  workspace: 'workspaces',
  securable: 'objects',
  grant: 'grants',
  binding: 'workspace bindings',
  source: 'objects',
  link: 'what objects hold and who may assign tags',
  governedTag: 'governed tags',
  detail: 'comments, tags and columns',
  upstream: 'the connection',
  gap: 'the connection',
};

/** A metastore is named in the settings, and no sync has read it yet. A gap on the whole metastore says so. */
export function awaitsFirstSync(state: State): boolean {
  return state.upstream === null && state.gapsAt.count(METASTORE_ID) > 0;
}

/** A change made now would look done, and never reach upstream. */
export function refusalBeforeFirstSync(state: State): Refusal {
  if (!awaitsFirstSync(state)) return null;
  return 'Grantline is set to mirror a metastore, and no sync has succeeded yet, so nothing can be changed. Settings → Connection says why. To stay standalone, start the server without GRANTLINE_UPSTREAM_URL.';
}

/** A mirror never claims what upstream does not hold, and only grants and owners can be carried there. */
export function refusalToEdit(state: State, type: FactType): Refusal {
  if (state.upstream === null) return refusalBeforeFirstSync(state);
  return `Grantline mirrors a connected metastore, so ${THINGS[type]} are changed there and arrive with the next sync. Only grants and owners can be changed from here.`;
}

/** Why these changes may not be saved as facts, unless they were read from upstream. */
export function refusalToSave(state: State, changes: readonly Change[]): Refusal {
  if (state.upstream === null && !awaitsFirstSync(state)) return null;
  const mirrored = changes.find((change) => fateOf(change) !== 'local');
  return mirrored ? refusalToEdit(state, mirrored.type) : null;
}

function differsOnlyIn(field: string, { before, after }: Change): boolean {
  if (!before || !after) return false;
  return Object.entries(before).every(([key, value]) => key === field || after[key as keyof typeof after] === value);
}

/** What becomes of a change on a mirror: upstream must make it first, it is Grantline's own, or it is off. */
export function fateOf(change: Change): 'carried' | 'local' | 'off' {
  switch (change.type) {
    case 'grant':
      return 'carried';
    case 'securable':
      return differsOnlyIn('ownerId', change) && change.after?.ownerId !== null ? 'carried' : 'off';
    case 'principal':
      return differsOnlyIn('accountAdmin', change) ? 'local' : 'off';
    case 'detail':
      return (change.after ?? change.before)?.section === 'policy' ? 'local' : 'off';
    default:
      return 'off';
  }
}
