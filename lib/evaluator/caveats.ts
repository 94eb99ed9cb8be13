import { Cohorts } from './cohorts';
import { ACCOUNT_USERS_ID, type Gap, type Principal, type Securable } from './facts';
import { caveatsOfMirror, caveatsOfMirrorAt } from './gaps';
import { bitOf, groundsFor, type Need } from './holding';
import { identitiesOf } from './identities';
import { joined } from './lists';
import { memo } from './memo';
import { inWords, refOf } from './names';
import type { Place } from './place';
import type { Privilege } from './privileges';
import type { Run } from './reach/reach';
import { runsBody, waysTo, workspacesToTry } from './requirements';
import { bodyCheckersOf, runsAsCaller } from './sources';
import type { State } from './state/state';
import type { Viewer } from './viewer';
import { listInWords } from './words';

/** Something unknown that an answer rests on. */
export interface Caveat {
  code: 'UNKNOWN_MEMBERS' | 'UNKNOWN_OWNER' | 'UNCHECKED_SOURCES' | 'FILTERED' | Gap['cause'];
  message: string;
}

function unlistedBecause(state: State): string {
  return state.upstream ? 'could not be read from upstream' : 'were never imported';
}

/** The groups in this one, itself included, whose members no import has listed. */
function unlistedGroupsIn(state: State, holderId: number): Principal[] {
  return unlistedGroups(state).get(holderId) ?? [];
}

function unlistedGroups(state: State): Map<number, Principal[]> {
  if (!state.membershipCache.unlistedGroups) {
    const byHolder = new Map<number, Principal[]>();
    for (const group of state.sortedPrincipals().filter(({ membersUnknown }) => membersUnknown)) {
      for (const id of identitiesOf(state, group.id)) memo(byHolder, id, () => []).push(group);
    }
    // Everyone is in these already, so nobody can be missing from them.
    for (const id of identitiesOf(state, ACCOUNT_USERS_ID)) byHolder.delete(id);
    state.membershipCache.unlistedGroups = byHolder;
  }
  return state.membershipCache.unlistedGroups;
}

/** Why more people than we know of may hold these needs. */
export function doubtsAboutHolders(viewer: Viewer, needs: readonly Need[]): Caveat[] {
  const { state, context } = viewer;
  const caveats: Caveat[] = [];
  const unlisted = new Map<string, boolean>();
  for (const need of needs) {
    const groups = groundsFor(context, need).flatMap(({ holderId }) => unlistedGroupsIn(state, holderId));
    const mayName = groups.length > 0 && viewer.seesAllGrantsOn(need.place.object);
    for (const { name } of groups) unlisted.set(name, mayName || unlisted.get(name) === true);
  }
  if (unlisted.size > 0) {
    const names = [...unlisted].filter(([, mayName]) => mayName).map(([name]) => name);
    const groups = listInWords(names.length < unlisted.size ? [...names, 'a group that you cannot see here'] : names);
    caveats.push({
      code: 'UNKNOWN_MEMBERS',
      message: `The members of ${groups} ${unlistedBecause(state)}, and may have access.`,
    });
  }
  const ownerless = needs.filter((need) => need.place.object.ownerId === null && need.place.shape.owned & bitOf(need));
  if (ownerless.length > 0) {
    const names = [...new Set(ownerless.map(({ place }) => inWords(refOf(state, place.object))))];
    caveats.push({
      code: 'UNKNOWN_OWNER',
      message: `No owner is known for ${listInWords(names)}. An owner needs no grant.`,
    });
  }
  return caveats;
}

/** For the people whom a grant reaches. The viewer must see all the grants on its object. */
export function caveatsForGrantee(state: State, granteeId: number): Caveat[] {
  const names = unlistedGroupsIn(state, granteeId).map(({ name }) => name);
  const message = `The members of ${listInWords(names)} ${unlistedBecause(state)}, so it may reach more.`;
  return names.length > 0 ? [{ code: 'UNKNOWN_MEMBERS', message }] : [];
}

/** Why a yes may give less than it says. */
export function doubtsAboutUse(
  privilege: Privilege,
  { filtered, bodyUnchecked }: { filtered: boolean; bodyUnchecked: boolean },
): Caveat[] {
  const caveats: Caveat[] = [];
  if (bodyUnchecked) {
    const message =
      'An import or a sync gave no owner or no sources, so whether the sources can be used could not be checked.';
    caveats.push({ code: 'UNCHECKED_SOURCES', message });
  }
  if (filtered && privilege === 'SELECT') {
    caveats.push({ code: 'FILTERED', message: 'A row filter or column mask may hide part of the data.' });
  }
  return caveats;
}

/** For a list of everyone who can. */
export function caveatsForEveryone(viewer: Viewer, place: Place, privilege: Privilege): Caveat[] {
  const { context, state } = viewer;
  const { object } = place;
  const checkerIn = bodyCheckersOf(context);
  const isUnchecked = (workspaceId: number): boolean => checkerIn(workspaceId).check(object, null).unchecked;
  const bodyUnchecked =
    runsBody(object, privilege) &&
    (runsAsCaller(object) ? object.sourcesUnknown : workspacesToTry(context, place, privilege, []).some(isUnchecked));
  return [
    ...doubtsAboutHolders(viewer, waysTo(state, place, privilege).flat()),
    ...doubtsAboutUse(privilege, { filtered: object.filtered, bodyUnchecked }),
    ...caveatsOfMirrorAt(state, object, privilege),
  ];
}

const doubtfulSamples = new WeakMap<Run, Run>();
const NO_OBJECTS: Run = [];
/** A shorter run is gone through sooner than it is remembered. */
const SHORTEST_REMEMBERED = 8;

function isDoubtful({ ownerId, filtered, sourcesUnknown }: Securable): boolean {
  return ownerId === null || filtered || sourcesUnknown;
}

/** Objects that stand for all in a run that bring a caveat. A long run is mostly a list that the state keeps. */
function doubtfulIn(run: Run): Run {
  if (run.length < SHORTEST_REMEMBERED) return run.some(isDoubtful) ? run : NO_OBJECTS;
  let samples = doubtfulSamples.get(run);
  if (!samples) doubtfulSamples.set(run, (samples = run.some(isDoubtful) ? Cohorts.of(run).samples : NO_OBJECTS));
  return samples;
}

/** For a list of all that one principal reaches. It names nothing, since the doubt may lie anywhere. */
export function caveatsForReach({ state }: Viewer, privilege: Privilege, reached: readonly Run[]): Caveat[] {
  const doubtful = joined(reached.map(doubtfulIn).filter((samples) => samples !== NO_OBJECTS));
  const caveats: Caveat[] = [];
  if (unlistedGroups(state).size > 0) {
    const message = `The members of some groups ${unlistedBecause(state)}, and being in one may give more.`;
    caveats.push({ code: 'UNKNOWN_MEMBERS', message });
  }
  if (doubtful.some(({ ownerId }) => ownerId === null)) {
    caveats.push({ code: 'UNKNOWN_OWNER', message: 'Some objects have no known owner, and owning one may give more.' });
  }
  const isUnchecked = (object: Securable): boolean =>
    runsBody(object, privilege) && (object.sourcesUnknown || object.ownerId === null);
  const filtered = doubtful.some((object) => object.filtered);
  return [
    ...caveats,
    ...doubtsAboutUse(privilege, { filtered, bodyUnchecked: doubtful.some(isUnchecked) }),
    ...caveatsOfMirror(state),
  ];
}

/** For a list of those who reach an object indirectly. */
export function caveatsForIndirect(viewer: Viewer, object: Securable): Caveat[] {
  const caveats = caveatsForReach(viewer, 'SELECT', []);
  if (object.ownerId === null) {
    const message =
      'An import does not say what views read or where tables lie, so there may be ways that are not known.';
    caveats.push({ code: 'UNCHECKED_SOURCES', message });
  }
  return caveats;
}
