import type { Context } from './context';
import { holdsRights, METASTORE_ID, type Principal, type Securable } from './facts';
import { Holder, type Need } from './holding';
import { ANY_WORKSPACE } from './identities';
import { memo } from './memo';
import { metastorePlace, placeOf, type Place } from './place';
import type { Privilege } from './privileges';
import { bindingAllows, hasWay, mayEnter, reachFrom, waysTo, workspacesToTry, type Way } from './requirements';
import { BodyChecker, type BodyCheck, type SourceFault } from './sources';

export type Unmet =
  | { code: 'INACTIVE' }
  | { code: 'BINDING' }
  | { code: 'MISSING'; need: Need }
  | { code: 'DEFINER'; faults: SourceFault[] };

export interface Verdict {
  /** The workspace that allows it, or else the one with the fewest reasons against. */
  readonly workspaceId: number;
  /** Empty for yes. */
  readonly unmet: readonly Unmet[];
}

/** What a refusal is wanted for. For a `FIX`, a workspace where grants would do is preferred to one with fewer reasons. */
type Aim = 'REASONS' | 'FIX';

/** Each is a requirement that is not met, in the order in which reasons are given. */
const OBSTACLE = { INACTIVE: 1, BINDING: 2, MISSING: 4, DEFINER: 8 } as const;

export function grantsWouldDo(unmet: readonly Unmet[]): boolean {
  return unmet.every(({ code }) => code === 'MISSING');
}

function costOf(unmet: readonly Unmet[], aim: Aim): number {
  return aim === 'FIX' && !grantsWouldDo(unmet) ? 100 + unmet.length : unmet.length;
}

export function missingIn({ unmet }: Verdict): Need[] {
  return unmet.flatMap((reason) => (reason.code === 'MISSING' ? reason.need : []));
}

/** One principal's rights. Valid while the state stays as it is. */
export class Subject {
  private anywhere?: Holder;
  private holders?: Map<number, Holder>;
  private bodyCheckers?: Map<number, BodyChecker>;

  constructor(
    readonly context: Context,
    readonly principal: Principal,
  ) {}

  /** False too for a privilege that does not apply; `requireAskable` tells the two apart. */
  can(privilege: Privilege, object: Securable): boolean {
    return this.canAt(privilege, placeOf(this.context.state, object));
  }

  canAt(privilege: Privilege, place: Place): boolean {
    for (const workspaceId of this.workspacesFor(privilege, place)) {
      if (this.obstacles(privilege, place, workspaceId, true) === 0) return true;
    }
    return false;
  }

  /** `canAt`, with the reasons. */
  judge(privilege: Privilege, place: Place, aim: Aim = 'REASONS'): Verdict {
    let best: Verdict | undefined;
    for (const workspaceId of this.workspacesFor(privilege, place)) {
      const unmet = this.unmetIn(privilege, place, workspaceId);
      if (!best || costOf(unmet, aim) < costOf(best.unmet, aim)) best = { workspaceId, unmet };
      if (unmet.length === 0) break;
    }
    return best as Verdict;
  }

  /** The one rule behind every yes and no: a mask of `OBSTACLE`s, of which one is enough if only the answer is wanted. */
  private obstacles(privilege: Privilege, place: Place, workspaceId: number, isOneEnough: boolean): number {
    const { state } = this.context;
    let found = holdsRights(this.principal) ? 0 : OBSTACLE.INACTIVE;
    if (!bindingAllows(state, workspaceId, place, privilege)) found |= OBSTACLE.BINDING;
    if (!hasWay(state, this.holder(workspaceId), place, privilege)) found |= OBSTACLE.MISSING;
    if ((isOneEnough && found !== 0) || place.shape.runsWith !== privilege) return found;
    return this.checkBody(place.object, workspaceId).faults.length > 0 ? found | OBSTACLE.DEFINER : found;
  }

  private unmetIn(privilege: Privilege, place: Place, workspaceId: number): Unmet[] {
    const found = this.obstacles(privilege, place, workspaceId, false);
    const unmet: Unmet[] = [];
    if (found & OBSTACLE.INACTIVE) unmet.push({ code: 'INACTIVE' });
    if (found & OBSTACLE.BINDING) unmet.push({ code: 'BINDING' });
    if (found & OBSTACLE.MISSING) {
      const holder = this.holder(workspaceId);
      for (const need of closestWay(waysTo(this.context.state, place, privilege), holder)) {
        if (!holder.holds(need)) unmet.push({ code: 'MISSING', need });
      }
    }
    if (found & OBSTACLE.DEFINER)
      unmet.push({ code: 'DEFINER', faults: this.checkBody(place.object, workspaceId).faults });
    return unmet;
  }

  private workspacesFor(privilege: Privilege, place: Place): readonly number[] {
    return workspacesToTry(this.context, place, privilege, this.holder(ANY_WORKSPACE).homes);
  }

  checkBody(object: Securable, workspaceId: number): BodyCheck {
    this.bodyCheckers ??= this.context.bodyCheckers ?? new Map();
    const checker = memo(this.bodyCheckers, workspaceId, () => new BodyChecker(this.context, workspaceId));
    return checker.check(object, this.principal.id);
  }

  /** By default, with the identities that count for seeing and managing. */
  holder(workspaceId = this.context.workspace?.id ?? ANY_WORKSPACE): Holder {
    const anywhere = (this.anywhere ??= new Holder(this.context, this.principal.id, ANY_WORKSPACE));
    return workspaceId === ANY_WORKSPACE || anywhere.homes.length === 0 ? anywhere : this.holderIn(workspaceId);
  }

  /** Apart from `holder`, where its closure would cost each call an allocation. */
  private holderIn(workspaceId: number): Holder {
    this.holders ??= new Map();
    return memo(this.holders, workspaceId, () => new Holder(this.context, this.principal.id, workspaceId));
  }

  owns(object: Securable): boolean {
    return holdsRights(this.principal) && this.holder().is(object.ownerId);
  }

  get isMetastoreAdmin(): boolean {
    return this.owns(this.context.state.securable(METASTORE_ID));
  }

  get isAccountAdmin(): boolean {
    return this.principal.active && this.principal.accountAdmin;
  }

  canOnMetastore(privilege: Privilege): boolean {
    return this.canAt(privilege, metastorePlace(this.context.state));
  }

  /** Whether it would manage the object if this workspace were bound to it. */
  managesApartFromBindings(place: Place): boolean {
    return this.judge('MANAGE', place).unmet.every(({ code }) => code === 'BINDING');
  }

  sees(object: Securable): boolean {
    return this.seesAt(placeOf(this.context.state, object));
  }

  seesAt(place: Place): boolean {
    const { state, workspace } = this.context;
    if (place.object.id === METASTORE_ID) return this.principal.active;
    if (!holdsRights(this.principal)) return false;
    if (workspace && reachFrom(state, workspace.id, place.top) === 'UNBOUND') {
      return place.parent === null && this.managesApartFromBindings(place);
    }
    return this.browses(place) || this.usesAnything(place) || this.canAt('READ METADATA', place);
  }

  /** Holds BROWSE on it or on its catalog. */
  browses(place: Place): boolean {
    return this.holder().holds({ place: place.parent?.parent ?? place.parent ?? place, privilege: 'BROWSE' });
  }

  /** Sees it by a privilege that does more than show it. */
  usesAnything(place: Place): boolean {
    const { object, shape } = place;
    if (object.kind === 'SHARE') return this.canOnMetastore('USE SHARE');
    if (object.kind === 'RECIPIENT') return this.canOnMetastore('USE RECIPIENT');
    if (object.kind === 'PROVIDER') {
      const isListed = object.subtype === 'MARKETPLACE';
      return this.canOnMetastore('USE PROVIDER') || (isListed && this.canOnMetastore('USE MARKETPLACE ASSETS'));
    }
    const holder = this.holder();
    const useful = holder.held(place) & shape.acts & ~(shape.bits.get('BROWSE') ?? 0);
    return useful !== 0 && mayEnter(holder, place);
  }
}

/** The way with the least missing among those whose own privilege is held, or else the narrowest. */
export function closestWay(ways: readonly Way[], holder: Holder): Way {
  let closest = ways[0] as Way;
  if (ways.length === 1) return closest;
  let fewest = Infinity;
  for (const way of ways) {
    if (!holder.holds(way.at(-1) as Need)) continue;
    const missing = way.filter((need) => !holder.holds(need)).length;
    if (missing < fewest) [closest, fewest] = [way, missing];
  }
  return closest;
}
