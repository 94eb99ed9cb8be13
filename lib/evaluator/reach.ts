import { Cohorts } from './cohorts';
import { METASTORE_ID, type Grant, type Securable } from './facts';
import { givenBy, type Holder } from './holding';
import { ANY_WORKSPACE } from './identities';
import { memo } from './memo';
import { compareSiblings } from './order';
import { joined } from './lists';
import { containerPlace, placeUnder, type Place } from './place';
import type { Privilege } from './privileges';
import { grantsThatBearOn, mayEnter, runsBody } from './requirements';
import { isOversight, OVERSIGHT_MASK, shapeOf, type Shape } from './shapes';
import type { State } from './state/state';
import type { Subject } from './subject';

/** Siblings in their order. It may be a list that the state shares. */
export type Run = readonly Securable[];

/** For an owner of more than this, a look at every container is quicker than one at each possession. */
const MANY_POSSESSIONS = 20_000;
/** No grant is on it, and no principal has it. */
const NO_ID = -1;

/** What the subject has directly in one container. Nothing outside its stakes needs a look. */
interface Stake {
  readonly place: Place;
  /** What it has a grant on, other than containers, with repeats. */
  granted: Securable[] | undefined;
  /** Its stakes in the containers in this one. */
  inner: Stake[] | undefined;
  ownsChildren: boolean;
  /** The privilege may come down from here. */
  spreads: boolean;
}

function emptyStake(place: Place): Stake {
  return { place, granted: undefined, inner: undefined, ownsChildren: false, spreads: false };
}

class Walk {
  readonly runs: Run[] = [];
  private readonly state: State;
  /** With the groups of every workspace, so that what it lacks is lacking in each. */
  private readonly holder: Holder;
  /** Null for a container that cannot matter. */
  private readonly stakes = new Map<number, Stake | null>();
  private looksEverywhere = false;

  constructor(
    private readonly subject: Subject,
    private readonly privilege: Privilege,
  ) {
    this.state = subject.context.state;
    this.holder = subject.holder(ANY_WORKSPACE);
    this.noteGrants();
    for (const identity of this.holder.identities) this.notePossessions(identity);
    this.visit(this.stakeIn(METASTORE_ID) as Stake, false);
  }

  private noteGrants(): void {
    const { state, privilege } = this;
    const bearing = grantsThatBearOn(privilege);
    // In short passes, so that the processor fetches many of these from memory at once.
    const all = joined(this.holder.identities.map((identity) => state.grantsTo.view(identity)));
    const words = all.map((grant) => grant.privilege);
    const grants = all.filter((_, at) => bearing.some((word) => word === words[at]));
    const objects = grants.map((grant) => state.securable(grant.securableId));
    const containerIds = objects.map((object) => (isContainer(object) ? object.id : object.parentId));
    for (let at = 0; at < grants.length; at++) {
      const stake = this.stakeIn(containerIds[at] as number);
      if (!stake) continue;
      const object = objects[at] as Securable;
      if (isContainer(object)) stake.spreads ||= this.comesDown(grants[at] as Grant, stake.place);
      else (stake.granted ??= []).push(object);
    }
  }

  private comesDown(grant: Grant, container: Place): boolean {
    const { privilege } = this;
    const passing = container.object.id === METASTORE_ID ? 0 : (container.shape.bits.get(privilege) ?? 0);
    return (
      (givenBy(grant, container, this.subject.context) & (isOversight(privilege) ? OVERSIGHT_MASK : passing)) !== 0
    );
  }

  private notePossessions(identity: number): void {
    const { ownedBy } = this.state;
    this.looksEverywhere ||= ownedBy.count(identity) > MANY_POSSESSIONS;
    if (this.looksEverywhere) return;
    for (const object of ownedBy.view(identity)) {
      const stake = this.stakeIn(isContainer(object) ? object.id : object.parentId);
      if (!stake) continue;
      if (isContainer(object)) stake.spreads ||= isOversight(this.privilege);
      else stake.ownsChildren = true;
    }
  }

  private stakeIn(containerId: number): Stake | null {
    let stake = this.stakes.get(containerId);
    if (stake === undefined) this.stakes.set(containerId, (stake = this.newStake(containerId)));
    return stake;
  }

  private newStake(containerId: number): Stake | null {
    const place = containerPlace(this.state, containerId);
    if (containerId === METASTORE_ID) return emptyStake(place);
    const outer = this.stakeIn(place.object.parentId);
    if (!outer || !(this.looksInto(place) || this.reaches(place))) return null;
    const stake = emptyStake(place);
    (outer.inner ??= []).push(stake);
    return stake;
  }

  private visit(stake: Stake, inherits: boolean): void {
    const { place, granted = [], inner = [] } = stake;
    const { object } = place;
    if (this.reaches(place)) this.runs.push([object]);
    if (!isContainer(object) || !this.looksInto(place)) return;
    const spreads = inherits || stake.spreads || this.looksEverywhere;
    const siblings = spreads || stake.ownsChildren ? this.state.childrenOf(object.id) : null;
    if (object.kind === 'SCHEMA') {
      const run = siblings ? this.reachedAmong(place, siblings, granted) : inOrder(this.reachedOf(place, granted));
      if (run.length > 0) this.runs.push(run);
      return;
    }
    for (const child of siblings ?? inOrder(granted.concat(inner.map((each) => each.place.object)))) {
      const known = this.stakes.get(child.id);
      if (known !== null) this.visit(known ?? emptyStake(this.placeIn(place, child)), spreads);
    }
  }

  private placeIn(container: Place, child: Securable): Place {
    return isContainer(child) ? containerPlace(this.state, child.id) : placeUnder(container, child);
  }

  /** Only MANAGE and READ METADATA work on what is in a container that one cannot use. */
  private looksInto(container: Place): boolean {
    return isOversight(this.privilege) || mayEnter(this.holder, container);
  }

  private reaches(place: Place): boolean {
    return place.shape.actions.some((action) => action === this.privilege) && this.subject.canAt(this.privilege, place);
  }

  private reachedOf(schema: Place, objects: Run): Securable[] {
    return objects.filter((object) => this.reaches(placeUnder(schema, object)));
  }

  /** Whether it would reach the object if that had no grants and this owner. One with a body needs a look of its own. */
  private reachesUngranted(schema: Place, object: Securable, ownerId: number): boolean {
    return !runsBody(object, this.privilege) && this.reaches(placeUnder(schema, { ...object, id: NO_ID, ownerId }));
  }

  /** Grants and ownership only add, so what it would reach without them needs no look. */
  private reachedAmong(schema: Place, siblings: Run, granted: Run): Run {
    const cohorts = Cohorts.of(siblings);
    if (cohorts.samples.every((sample) => this.reachesUngranted(schema, sample, NO_ID))) return siblings;

    const verdicts = new Map<Shape, Map<number, boolean>>();
    const isReachedAnyway = (object: Securable): boolean => {
      const ownerId = this.holder.is(object.ownerId) ? (object.ownerId as number) : NO_ID;
      const byOwner = memo(verdicts, shapeOf(object, schema.top), () => new Map<number, boolean>());
      return memo(byOwner, ownerId, () => this.reachesUngranted(schema, object, ownerId));
    };
    const alike = cohorts.where(isReachedAnyway);
    const withBodies = cohorts.all.filter(([first]) => runsBody(first, this.privilege));
    const others = this.reachedOf(
      schema,
      joined([granted.filter((object) => !isReachedAnyway(object)), ...withBodies]),
    );
    return others.length === 0 ? alike : inOrder(alike.concat(others));
  }
}

function isContainer({ kind }: Securable): boolean {
  return kind === 'SCHEMA' || kind === 'CATALOG' || kind === 'METASTORE';
}

/** Without repeats. */
function inOrder(siblings: Securable[]): Securable[] {
  if (siblings.length < 2) return siblings;
  return siblings.sort(compareSiblings).filter((object, at) => at === 0 || object !== siblings[at - 1]);
}

/** `reach`, without the cost of listing whole schemas. No run is empty, and a container is a run of its own. */
export function reachInRuns(subject: Subject, privilege: Privilege): Run[] {
  return new Walk(subject, privilege).runs;
}

/** Every object that the privilege acts on and that the subject can use it on, in the order of the tree. */
export function reach(subject: Subject, privilege: Privilege): Securable[] {
  return joined(reachInRuns(subject, privilege));
}
