import { Cohorts } from './cohorts';
import { METASTORE_ID, type Securable } from './facts';
import { givenBy, type Holder } from './holding';
import { ANY_WORKSPACE } from './identities';
import { memo } from './memo';
import { compareSiblings } from './order';
import { joined } from './lists';
import { metastorePlace, placeOf, placeUnder, type Place } from './place';
import type { Privilege } from './privileges';
import { grantsThatBearOn, runsBody, usageNeeds } from './requirements';
import { isOversight, OVERSIGHT_MASK, shapeOf, type Shape } from './shapes';
import type { Subject } from './subject';

/** Siblings in their order. It may be a list that the state shares. */
export type Run = readonly Securable[];

/** For an owner of more than this, a look at every container is quicker than one at each possession. */
const MANY_POSSESSIONS = 20_000;
/** No grant is on it, and no principal has it. */
const NO_ID = -1;

/** What the subject has directly in one container. Nothing outside its stakes needs a look. */
interface Stake {
  /** The children that it has a grant on or a stake in, with repeats. */
  readonly children: Securable[];
  ownsChildren: boolean;
  /** The privilege may come down from here. */
  spreads: boolean;
}

const NO_STAKE: Stake = { children: [], ownsChildren: false, spreads: false };

class Walk {
  readonly runs: Run[] = [];
  /** With the groups of every workspace, so that what it lacks is lacking in each. */
  private readonly holder: Holder;
  private readonly stakes = new Map<number, Stake>();
  private looksEverywhere = false;

  constructor(
    private readonly subject: Subject,
    private readonly privilege: Privilege,
  ) {
    this.holder = subject.holder(ANY_WORKSPACE);
    this.noteGrants();
    for (const identity of this.holder.identities) this.notePossessions(identity);
    this.visit(metastorePlace(subject.context.state), false);
  }

  private noteGrants(): void {
    const { context } = this.subject;
    const { state } = context;
    const { privilege } = this;
    const bearing = grantsThatBearOn(privilege);
    // In short passes, so that the processor fetches many of these from memory at once.
    const all = joined(this.holder.identities.map((identity) => state.grantsTo.view(identity)));
    const words = all.map((grant) => grant.privilege);
    const grants = all.filter((_, at) => bearing.includes(words[at] as string));
    const objects = grants.map((grant) => state.securable(grant.securableId));
    const parentIds = objects.map((object) => object.parentId);
    for (const [at, grant] of grants.entries()) {
      const object = objects[at] as Securable;
      if (!isContainer(object)) {
        this.stakeIn(parentIds[at] as number).children.push(object);
        continue;
      }
      const stake = this.stakeIn(object.id);
      if (stake.spreads) continue;
      const place = placeOf(state, object);
      const passing = object.id === METASTORE_ID ? 0 : (place.shape.bits.get(privilege) ?? 0);
      stake.spreads = (givenBy(grant, place, context) & (isOversight(privilege) ? OVERSIGHT_MASK : passing)) !== 0;
    }
  }

  private notePossessions(identity: number): void {
    const { ownedBy } = this.subject.context.state;
    this.looksEverywhere ||= ownedBy.count(identity) > MANY_POSSESSIONS;
    if (this.looksEverywhere) return;
    let lastParentId = 0;
    for (const object of ownedBy.view(identity)) {
      if (isContainer(object)) this.stakeIn(object.id).spreads ||= isOversight(this.privilege);
      else if (object.parentId !== lastParentId) this.stakeIn((lastParentId = object.parentId)).ownsChildren = true;
    }
  }

  private stakeIn(containerId: number): Stake {
    let stake = this.stakes.get(containerId);
    if (!stake) {
      this.stakes.set(containerId, (stake = { children: [], ownsChildren: false, spreads: false }));
      const container = this.subject.context.state.securable(containerId);
      if (containerId !== METASTORE_ID) this.stakeIn(container.parentId).children.push(container);
    }
    return stake;
  }

  private visit(place: Place, inherits: boolean): void {
    const { object } = place;
    if (this.reaches(place)) this.runs.push([object]);
    if (!isContainer(object) || !this.mayEnter(place)) return;
    const stake = this.stakes.get(object.id) ?? NO_STAKE;
    const spreads = inherits || stake.spreads || this.looksEverywhere;
    const siblings = spreads || stake.ownsChildren ? this.subject.context.state.childrenOf(object.id) : null;
    if (object.kind === 'SCHEMA') {
      const run = siblings
        ? this.reachedAmong(place, siblings, stake.children)
        : inOrder(this.reachedOf(place, stake.children));
      if (run.length > 0) this.runs.push(run);
    } else {
      for (const child of siblings ?? inOrder(stake.children)) this.visit(placeUnder(place, child), spreads);
    }
  }

  /** Only MANAGE and READ METADATA work on what is in a container that one cannot use. */
  private mayEnter(container: Place): boolean {
    return isOversight(this.privilege) || usageNeeds(container).every((need) => this.holder.holds(need));
  }

  private reaches(place: Place): boolean {
    return place.shape.actions.includes(this.privilege) && this.subject.canAt(this.privilege, place);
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
