import { Census, censusOf, emptyCrowd, Roster, type Crowd } from './census';
import type { Context } from './context';
import { METASTORE_ID, type Change, type Grant, type Securable } from './facts';
import { identitiesOf } from './identities';
import { memo } from './memo';
import { compareText } from './order';
import { placeOf, type Place } from './place';
import type { Privilege } from './privileges';
import { runsBody, waysTo } from './requirements';
import type { State } from './state/state';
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

/** The privileges whose holders may have changed, by object; ALL PRIVILEGES for any. */
type Suspects = Map<number, Set<string>>;
const ANY: ReadonlySet<string> = new Set(['ALL PRIVILEGES']);

const ACCESS_FIELDS = ['ownerId', 'isolated', 'kind', 'subtype', 'sourcesUnknown'] as const;

function suspectsOf(states: readonly State[], changes: readonly Change[]): Suspects {
  const suspects: Suspects = new Map();
  const suspect = (id: number, privilege = 'ALL PRIVILEGES'): unknown =>
    memo(suspects, id, () => new Set<string>()).add(privilege);
  const holders = new Set<number>();
  for (const { type, before, after } of changes) {
    if (type === 'grant') for (const grant of [before, after]) if (grant) suspect(grant.securableId, grant.privilege);
    if (type === 'binding' || type === 'source') suspect((after ?? before)?.securableId as number);
    if (type === 'securable' && ACCESS_FIELDS.some((field) => before?.[field] !== after?.[field]))
      suspect((after ?? before)?.id as number);
    if (type === 'link' && (after ?? before)?.kind === 'ASSET') suspect((after ?? before)?.fromId as number);
    if (type === 'membership') holders.add((after ?? before)?.groupId as number);
    if (type === 'principal' && before?.active !== after?.active && (after ?? before)?.kind !== 'GROUP') {
      holders.add((after ?? before)?.id as number);
    }
  }
  for (const state of states) {
    const known = [...holders].filter((id) => state.principals.get(id));
    for (const id of new Set(known.flatMap((holderId) => identitiesOf(state, holderId).anywhere))) {
      for (const grant of state.grantsTo.at(id)) suspect(grant.securableId, grant.privilege);
      for (const object of state.ownedBy.at(id)) suspect(object.id);
    }
  }
  return suspects;
}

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
  /** Siblings that have no grants or body of their own and one owner are affected alike. */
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
      else yield this.compare(id, this.suspectedOn(id));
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

  private compare(id: number, suspected: ReadonlySet<string>): ObjectImpact {
    const [before, after] = this.objectsAt(id);
    const isPlain =
      before !== undefined &&
      !this.suspects.has(id) &&
      before.parentId !== METASTORE_ID &&
      !(['SELECT', 'EXECUTE', 'REFRESH'] as const).some((privilege) => runsBody(before, privilege)) &&
      this.sides.every(({ state }) => state.grantsOn(id).length === 0);
    const work = (): Difference[] => this.differences([before, after], suspected);
    const key = isPlain && `${before.parentId} ${before.ownerId} ${before.kind} ${before.subtype}`;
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
