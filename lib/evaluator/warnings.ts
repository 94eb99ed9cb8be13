import { askablePrivileges } from './applicability';
import { explain } from './explain';
import type { Change, Grant, Principal, Securable } from './facts';
import type { Need } from './holding';
import { memo } from './memo';
import { inWords, refOf } from './names';
import { placeOf, type Place } from './place';
import type { Privilege } from './privileges';
import { needInWords } from './reasons';
import { reachFrom, type Reach } from './requirements';
import { shortfall } from './shortfall';
import { IdLayer } from './state/id-layer';
import { Subject } from './subject';
import type { Viewer } from './viewer';
import { listInWords } from './words';

/** Something about a change that its author may not expect. */
export interface Warning {
  code: 'STILL_HELD' | 'NOT_GRANTED' | 'DORMANT' | 'WAKES' | 'BREAKS' | 'LOCKOUT' | 'BINDING';
  message: string;
}

export type Revocation = Pick<Grant, 'securableId' | 'granteeId' | 'privilege'>;

/** The single privileges that a grant of this name stands for here. */
function expanded(place: Place, granted: string): Privilege[] {
  const given = place.shape.gives.get(granted) ?? 0;
  return askablePrivileges(place).filter((privilege) => given & (place.shape.bits.get(privilege) ?? 0));
}

/** The grantee and object of a grant or revoke, if both exist and the viewer may ask about them. */
function partiesOf(viewer: Viewer, { securableId, granteeId }: Revocation): [Principal, Securable] | null {
  const object = viewer.state.securables.get(securableId);
  const grantee = viewer.state.principals.get(granteeId);
  return object && grantee && viewer.seesAllGrantsOn(object) ? [grantee, object] : null;
}

/** A revoke that leaves its privilege in place, or that had nothing to take. */
export function idleRevoke(before: Viewer, after: Viewer, revocation: Revocation): Warning | null {
  const parties = partiesOf(after, revocation);
  if (!parties) return null;
  const [grantee, object] = parties;
  const place = placeOf(after.state, object);
  const subject = new Subject(after.context, grantee);
  const kept = expanded(place, revocation.privilege).filter(
    (privilege) => subject.holder().holds({ place, privilege }) || subject.canAt(privilege, place),
  );
  const name = inWords(refOf(after.state, object));
  if (kept[0]) {
    const route = explain(after, grantee, kept[0], object).requirements.at(-1)?.routes[0];
    return {
      code: 'STILL_HELD',
      message: `${grantee.name} keeps ${listInWords(kept)} on ${name}. ${route?.sentence ?? ''}`.trim(),
    };
  }
  const isNamed = ({ granteeId, privilege }: Grant): boolean =>
    granteeId === grantee.id && [privilege, 'ALL PRIVILEGES'].includes(revocation.privilege);
  if (before.state.grantsOn(object.id).some(isNamed)) return null;
  return {
    code: 'NOT_GRANTED',
    message: `${grantee.name} has no grant of ${revocation.privilege} on ${name}, so nothing is revoked.`,
  };
}

/** A grant with an end, beside one of the same privilege that outlasts it. Its author may take it for a new end. */
export function outlastedGrant(viewer: Viewer, grant: Grant): Warning | null {
  const { expiresAt, granteeId, privilege } = grant;
  const parties = partiesOf(viewer, grant);
  if (!parties || expiresAt === null) return null;
  const [grantee, object] = parties;
  const outlasts = (other: Grant): boolean =>
    other.granteeId === granteeId && other.privilege === privilege && (other.expiresAt ?? Infinity) > expiresAt;
  if (!viewer.state.grantsOn(object.id).some(outlasts)) return null;
  return {
    code: 'STILL_HELD',
    message: `${grantee.name} keeps ${privilege} on ${inWords(refOf(viewer.state, object))} past this end, by a grant that lasts longer. To shorten it, revoke first.`,
  };
}

export interface DormantGrant {
  grantee: Principal;
  /** What it would take to put the grant to use. */
  missing: Need[];
  /** The object, and for whom and why the grant is idle there, in words. */
  words: { on: string; unless: string };
}

/** A grant that its grantee cannot use for lack of another privilege. */
export function dormantGrant(viewer: Viewer, grant: Revocation): DormantGrant | null {
  const parties = partiesOf(viewer, grant);
  if (!parties) return null;
  const [grantee, object] = parties;
  const place = placeOf(viewer.state, object);
  const missing = shortfall(new Subject(viewer.context, grantee), place, expanded(place, grant.privilege));
  if (missing.length === 0) return null;
  const lacking = listInWords(missing.map((need) => needInWords(viewer.state, need)));
  const whom = grantee.kind === 'GROUP' ? `for a member of ${grantee.name} who lacks` : `for ${grantee.name} without`;
  const words = { on: inWords(refOf(viewer.state, object)), unless: `${whom} ${lacking}` };
  return { grantee, missing, words };
}

/** For privileges that lie dormant in the same place and for the same reason. */
export function dormantWarning(privileges: readonly string[], { on, unless }: DormantGrant['words']): Warning {
  const verb = privileges.length === 1 ? 'does' : 'do';
  return { code: 'DORMANT', message: `${listInWords(privileges)} on ${on} ${verb} nothing ${unless}.` };
}

/** The actor no longer manages something that the change touched, or loses an admin role. */
export function lockouts(before: Viewer, after: Viewer, touched: readonly Securable[]): Warning[] {
  const lockout = (message: string): Warning => ({ code: 'LOCKOUT', message });
  if (!after.principal.active) return [lockout('This ends your own access to Grantline.')];
  const lost = touched.filter((object) => {
    const kept = after.state.securables.get(object.id);
    return kept && before.subject.can('MANAGE', object) && !after.subject.can('MANAGE', kept);
  });
  const names = listInWords(lost.map((object) => inWords(refOf(before.state, object))));
  return [
    ...(lost.length > 0 ? [lockout(`You will no longer manage ${names}.`)] : []),
    ...(before.subject.isAccountAdmin && !after.subject.isAccountAdmin
      ? [lockout('You will no longer be an account admin.')]
      : []),
  ];
}

export function addedGrants(changes: readonly Change[]): Grant[] {
  return changes.filter(({ type, before }) => type === 'grant' && !before).map(({ after }) => after as Grant);
}

export function breakage(names: readonly string[]): Warning[] {
  if (names.length === 0) return [];
  return [
    {
      code: 'BREAKS',
      message: `This breaks ${listInWords(names)}: the owner will not be able to use all that it draws on.`,
    },
  ];
}

/** Tells whether a privilege that someone gains on an object comes from an old grant that a new USE grant has woken. */
export function wakeTest(
  { state }: Viewer,
  added: readonly Grant[],
): (object: Securable, privilege: Privilege) => boolean {
  if (!added.some(({ privilege }) => privilege.startsWith('USE ') || privilege === 'ALL PRIVILEGES'))
    return () => false;
  const addedOn = new IdLayer<readonly string[]>();
  for (const { securableId, privilege } of added) {
    const earlier = addedOn.get(securableId) ?? [];
    if (!earlier.includes(privilege)) addedOn.set(securableId, [...earlier, privilege]);
  }
  const inContainers = new Map<number, readonly Privilege[]>();
  const givenDownTo = (object: Securable): readonly Privilege[] => {
    const { id, parentId } = object;
    const above = parentId ? memo(inContainers, parentId, () => givenDownTo(state.securable(parentId))) : [];
    return (
      addedOn
        .get(id)
        ?.flatMap((each) => expanded(placeOf(state, object), each))
        .concat(above) ?? above
    );
  };
  return (object, privilege) => {
    const given = givenDownTo(object);
    const isAskedFor = given.includes(privilege) || (privilege === 'READ METADATA' && given.includes('MANAGE'));
    return !isAskedFor && (given.includes('USE CATALOG') || given.includes('USE SCHEMA'));
  };
}

export function awakening(woken: readonly string[], total: number): Warning[] {
  if (total === 0) return [];
  const more = total > woken.length ? ` and ${total - woken.length} more` : '';
  return [
    {
      code: 'WAKES',
      message: `The USE privileges wake access that was granted earlier and lay idle: ${woken.join(', ')}${more}.`,
    },
  ];
}

const REACH_WORDS: Record<Reach, string> = {
  'READ WRITE': 'can be read and written',
  'READ ONLY': 'can only be read',
  UNBOUND: 'cannot be reached',
};

/** The counts are of access from anywhere, so they miss what one workspace gains or loses while another keeps it. */
export function rebindings(before: Viewer, after: Viewer, changes: readonly Change[]): Warning[] {
  const ids = new Set<number>();
  for (const { type, before: was, after: is } of changes) {
    if (type === 'binding') ids.add((is ?? was)?.securableId as number);
    if (type === 'securable' && was && is && was.isolated !== is.isolated) ids.add(is.id);
  }
  return [...ids].flatMap((id) => {
    const [was, is] = [before, after].map(({ state }) => state.securables.get(id));
    if (!was || !is || !before.readsMetadata(was)) return [];
    const byReach = new Map<Reach, string[]>();
    for (const workspace of before.state.workspaces.values()) {
      const reach = reachFrom(after.state, workspace.id, is);
      if (reach !== reachFrom(before.state, workspace.id, was)) memo(byReach, reach, () => []).push(workspace.name);
    }
    return Array.from(byReach, ([reach, names]): Warning => ({
      code: 'BINDING',
      message: `Afterwards ${inWords(refOf(after.state, is))} ${REACH_WORDS[reach]} from ${listInWords(names.sort())}.`,
    }));
  });
}
