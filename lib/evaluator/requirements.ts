import type { Context } from './context';
import type { Securable } from './facts';
import { bitOf, type Holder, type Need } from './holding';
import { ANY_WORKSPACE, PLAIN_WORKSPACE } from './identities';
import { placesUpFrom, type Place } from './place';
import { isWriting, type Privilege } from './privileges';
import { isOversight, shapeOf } from './shapes';
import type { State } from './state/state';

/** Needs that together are enough. The last is the privilege that the way is named for. */
export type Way = readonly Need[];

/** USE CATALOG and USE SCHEMA, for this place and the containers above it. */
export function usageNeeds(place: Place | null): Need[] {
  if (!place) return [];
  const needs = usageNeeds(place.parent);
  if (place.shape.gate) needs.push({ place, privilege: place.shape.gate });
  return needs;
}

/** Whether it holds all of `usageNeeds`. */
export function mayEnter(holder: Holder, place: Place | null): boolean {
  for (let level = place; level !== null; level = level.parent) {
    if (!holder.holdsAll(level, level.shape.gateBit)) return false;
  }
  return true;
}

const READING_PARTNERS = new Map<Privilege, Privilege>([
  ['MODIFY', 'SELECT'],
  ['WRITE VOLUME', 'READ VOLUME'],
  ['WRITE FILES', 'READ FILES'],
]);

function readingPartner(object: Securable, privilege: Privilege): Privilege | undefined {
  return privilege === 'MODIFY' && object.kind !== 'TABLE' ? undefined : READING_PARTNERS.get(privilege);
}

/** The part of `needsToUse` that lies on the object itself. It is the same for all objects of one shape. */
function ownNeeds(place: Place, privilege: Privilege): Need[] {
  const { gate } = place.shape;
  const partner = readingPartner(place.object, privilege);
  const needs: Need[] = gate && gate !== privilege && privilege !== 'BROWSE' ? [{ place, privilege: gate }] : [];
  if (partner) needs.push({ place, privilege: partner });
  needs.push({ place, privilege });
  return needs;
}

/** The innermost container that one must be let into. */
function containerToEnter(place: Place, privilege: Privilege): Place | null {
  return privilege === 'BROWSE' ? null : place.parent;
}

/** What must be held to use a privilege other than MANAGE and READ METADATA. */
export function needsToUse(place: Place, privilege: Privilege): Need[] {
  return [...usageNeeds(containerToEnter(place, privilege)), ...ownNeeds(place, privilege)];
}

/** No shape has this bit, so nobody holds it. */
const UNHOLDABLE = 1 << 30;

function ownNeedsMask(place: Place, privilege: Privilege): number {
  return (place.shape.needs[privilege] ??= maskOfNeeds(ownNeeds(place, privilege)));
}

function maskOfNeeds(needs: readonly Need[]): number {
  return needs.reduce((all, need) => all | (bitOf(need) || UNHOLDABLE), 0);
}

/** What a grant must be for to help with this privilege, on the object or on a container. */
export function grantsThatBearOn(privilege: Privilege): Set<Privilege> {
  const own: Privilege[] = isOversight(privilege) ? ['MANAGE'] : [READING_PARTNERS.get(privilege) ?? privilege];
  return new Set([privilege, ...own, 'ALL PRIVILEGES', 'USE CATALOG', 'USE SCHEMA']);
}

/** Every way to use a privilege, narrowest first. Owning the metastore is holding MANAGE on it. */
export function waysTo(state: State, place: Place, privilege: Privilege): Way[] {
  if (!isOversight(privilege)) return [needsToUse(place, privilege)];
  const keys: Privilege[] = privilege === 'MANAGE' ? ['MANAGE'] : ['READ METADATA', 'MANAGE'];
  return placesUpFrom(state, place).flatMap((level) =>
    keys.map((key) => [...usageNeeds(level.parent), { place: level, privilege: key }]),
  );
}

/** Whether it holds all of one of `waysTo`. The usual single way is tried by its masks, without listing its needs. */
export function hasWay(state: State, holder: Holder, place: Place, privilege: Privilege): boolean {
  if (isOversight(privilege)) return holdsAny(holder, waysTo(state, place, privilege));
  const container = containerToEnter(place, privilege);
  return mayEnter(holder, container) && holder.holdsAll(place, ownNeedsMask(place, privilege));
}

function holdsAny(holder: Holder, ways: readonly Way[]): boolean {
  return ways.some((way) => way.every((need) => holder.holds(need)));
}

export type Reach = 'READ WRITE' | 'READ ONLY' | 'UNBOUND';

/** How far a workspace reaches a catalog, location or credential. */
export function reachFrom(state: State, workspaceId: number, top: Securable): Reach {
  if (!top.isolated || workspaceId === ANY_WORKSPACE) return 'READ WRITE';
  for (const binding of state.bindingsOf.view(top.id)) {
    if (binding.workspaceId === workspaceId) return binding.readOnly ? 'READ ONLY' : 'READ WRITE';
  }
  return 'UNBOUND';
}

export function bindingAllows(state: State, workspaceId: number, place: Place, privilege: Privilege): boolean {
  const reach = reachFrom(state, workspaceId, place.top);
  return reach === 'READ WRITE' || (reach === 'READ ONLY' && !isWriting(privilege));
}

/** Whether using this privilege runs the object's body. */
export function runsBody(object: Securable, privilege: Privilege): boolean {
  return shapeOf(object, object).runsWith === privilege;
}

const ONLY_PLAIN = [PLAIN_WORKSPACE];
const ONLY_ANY = [ANY_WORKSPACE];

/**
 * The workspaces in which to try a question: the named one, or else those that could answer it best. `homes` are the
 * ones whose groups matter to it; any that is neither a home nor bound can do no better than one that is.
 */
export function workspacesToTry(
  { state, workspace }: Context,
  place: Place,
  privilege: Privilege,
  homes: readonly number[],
): readonly number[] {
  if (workspace) return [workspace.id];
  if (isOversight(privilege)) return ONLY_ANY;
  const isAlikeEverywhere = homes.length === 0 && place.shape.runsWith !== privilege && !place.top.isolated;
  return isAlikeEverywhere ? ONLY_PLAIN : workspacesThatDiffer(state, place, privilege, homes);
}

function workspacesThatDiffer(
  state: State,
  place: Place,
  privilege: Privilege,
  homes: readonly number[],
): readonly number[] {
  let ids = homes;
  if (place.shape.runsWith === privilege) ids = state.workspaces.values().map(({ id }) => id);
  else if (place.top.isolated) ids = [...homes, ...Array.from(state.bindingsOf.at(place.top.id), (b) => b.workspaceId)];
  return ids.length === 0 ? ONLY_PLAIN : [...new Set(ids)].sort((a, b) => a - b);
}
