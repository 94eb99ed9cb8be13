import { Census, censusOf, emptyCrowd, Roster, type Crowd } from './census';
import type { Context } from './context';
import { METASTORE_ID, type Change, type Grant, type Securable } from './facts';
import { memo } from './memo';
import { compareText } from './order';
import { placeOf, type Place } from './place';
import type { Privilege } from './privileges';
import { runsBody, waysTo } from './requirements';
import type { State } from './state/state';
import { identitiesAtStake, suspectsOf, type Suspects } from './suspects';
import { Crowds } from './who-can';

/** Who gains and who loses the use of one privilege on one object. The crowds may be shared: do not change them. */
export interface Difference {
  readonly privilege: Privilege;
  readonly gaining: Crowd;
  readonly losing: Crowd;
}

export interface ObjectImpact {
  /** Undefined on the side where it does not exist. */
  readonly before: Securable | undefined;
  readonly after: Securable | undefined;
  /** Often empty. */
  readonly differences: readonly Difference[];
  /** Its sources could be used before, and cannot after. */
  readonly breaks: boolean;
}

const ANY: ReadonlySet<string> = new Set(['ALL PRIVILEGES']);

/** A roster that numbers people alike before and after. */
function sharedCensuses(before: State, after: State): [Census, Census] {
  const { roster } = censusOf(before);
  if (after.principalCache === before.principalCache) return [censusOf(before), censusOf(after)];
  const everyone = new Map(
    [...roster.people, ...after.sortedPrincipals()].map((principal) => [principal.id, principal]),
  );
  const joint = new Roster([...everyone.values()].sort((a, b) => compareText(a.name, b.name)));
  return [new Census(before, joint), new Census(after, joint)];
}

/** How effective access differs between two states, worked out by sets of people and only where it can differ. */
export class Impact {
  readonly roster: Roster;
  private readonly sides: readonly { state: State; crowds: Crowds }[];
  private readonly suspects: Suspects;
  private readonly atStake: Set<number> | null;
  /** Siblings are affected alike when they have no body, and no grant or owner of their own that matters. */
  private readonly alike = new Map<string, Difference[]>();

  /** `changes` lead from `before` to `after`; `lapsed` are grants that are live on one side only. */
  constructor(before: Context, after: Context, changes: readonly Change[], lapsed: readonly Grant[] = []) {
    const censuses = sharedCensuses(before.state, after.state);
    this.roster = censuses[0].roster;
    this.sides = [before, after].map((context, side) => ({
      state: context.state,
      crowds: new Crowds(context, censuses[side]),
    }));
    const endings = lapsed.map((grant): Change => ({ type: 'grant', before: grant, after: null }));
    this.suspects = suspectsOf([before.state, after.state], [...changes, ...endings]);
    const sides = this.sides.map(({ state, crowds }) => ({ state, census: crowds.census }));
    this.atStake = identitiesAtStake(sides, [...changes, ...endings]);
  }

  /** Each object that could be affected, once. One at a time, so that the caller can pause or stop. */
  *objects(): Generator<ObjectImpact> {
    const visited = new Set<number>();
    const withBodies = new Set<number>();
    const noteDependants = (id: number): void => {
      for (const { state } of this.sides)
        for (const source of state.sourcesAt.at(id)) withBodies.add(source.securableId);
    };
    const pending = [...this.suspects.keys()].sort((a, b) => b - a);
    for (let id = pending.pop(); id !== undefined; id = pending.pop()) {
      if (visited.has(id)) continue;
      visited.add(id);
      noteDependants(id);
      if (this.sides.some(({ state }) => state.sourcesOf.count(id) > 0)) withBodies.add(id);
      else yield this.compare(id);
      const passesDown =
        id !== METASTORE_ID || ['ALL PRIVILEGES', 'READ METADATA'].some((each) => this.suspects.get(id)?.has(each));
      if (passesDown)
        for (const { state } of this.sides)
          for (const child of state.childrenOf(id).toReversed()) pending.push(child.id);
    }
    // A body can break or mend through any of its sources, at any depth.
    for (const id of withBodies) {
      noteDependants(id);
      yield this.compare(id, ANY);
    }
  }

  private suspectedOn(id: number): ReadonlySet<string> {
    const suspected = new Set<string>();
    for (let level = id; level !== 0; level = this.objectsAt(level).find(Boolean)?.parentId ?? 0) {
      for (const privilege of this.suspects.get(level) ?? []) suspected.add(privilege);
    }
    return suspected;
  }

  private objectsAt(id: number): (Securable | undefined)[] {
    return this.sides.map(({ state }) => state.securables.get(id));
  }

  private compare(id: number, suspected?: ReadonlySet<string>): ObjectImpact {
    const matters = (principalId: number | null): boolean =>
      principalId !== null && (this.atStake?.has(principalId) ?? true);
    const [before, after] = this.objectsAt(id);
    const isPlain =
      before !== undefined &&
      !this.suspects.has(id) &&
      after !== undefined &&
      before.parentId !== METASTORE_ID &&
      !(['SELECT', 'EXECUTE', 'REFRESH'] as const).some((privilege) => runsBody(before, privilege)) &&
      this.sides.every(({ state }) => !state.grantsOn(id).some(({ granteeId }) => matters(granteeId)));
    const work = (): Difference[] => this.differences([before, after], suspected ?? this.suspectedOn(id));
    const key =
      isPlain && `${before.parentId} ${matters(before.ownerId) ? before.ownerId : 0} ${before.kind} ${before.subtype}`;
    const [ran, runs] = this.sides.map(({ state, crowds }, side) => {
      const object = side === 0 ? before : after;
      return object && (state.sourcesOf.count(id) === 0 || crowds.bodyRuns(placeOf(state, object)));
    });
    return {
      before,
      after,
      differences: key ? memo(this.alike, key, work) : work(),
      breaks: ran === true && runs === false,
    };
  }

  private differences(objects: (Securable | undefined)[], suspected: ReadonlySet<string>): Difference[] {
    const places = this.sides.map(({ state }, side) => objects[side] && placeOf(state, objects[side]));
    const isSuspected = (state: State, place: Place, privilege: Privilege): boolean =>
      suspected.has('ALL PRIVILEGES') ||
      waysTo(state, place, privilege).some((way) => way.some((need) => suspected.has(need.privilege)));
    const privileges = this.sides.flatMap(({ state }, side) => {
      const place = places[side];
      return place?.shape.actions.filter((privilege) => isSuspected(state, place, privilege)) ?? [];
    });
    return [...new Set(privileges)].flatMap((privilege) => {
      const [was, is] = this.sides.map(({ crowds }, side) => {
        const place = places[side];
        return place?.shape.actions.includes(privilege) ? crowds.whoCan(privilege, place) : emptyCrowd();
      }) as [Crowd, Crowd];
      return was.equals(is) ? [] : { privilege, gaining: is.new_difference(was), losing: was.new_difference(is) };
    });
  }
}
