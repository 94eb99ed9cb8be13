import { Cohorts } from '../cohorts';
import type { Securable } from '../facts';
import { ANY_WORKSPACE } from '../identities';
import { lineupOf, open, type Entry } from './lineup';
import { joined } from '../lists';
import { compareSiblings } from '../order';
import { metastorePlace, placeUnder, type Place } from '../place';
import type { Privilege } from '../privileges';
import { mayEnter, runsBody } from '../requirements';
import { isOversight, shapeOf, type Shape } from '../shapes';
import { PECULIAR, Standings } from './standings';
import type { State } from '../state/state';
import type { Subject } from '../subject';

/** Siblings in their order. It may be a list that the state shares. */
export type Run = readonly Securable[];

/** No grant is on it, and no principal has it. */
const NO_ID = -1;

/** Objects of one shape and standing, in containers of one kin. The rules are asked about the first alone. */
interface Kin {
  readonly first: Place;
  readonly isReached: boolean;
  /** Whether anything inside could be reached. */
  readonly isOpen: boolean;
  /** By standing. Few shapes share one. */
  readonly inner: (Kin[] | undefined)[];
  /** In a schema: the sorts that have been met, those reached without a grant or ownership, and those with a body. */
  sortsMet: number;
  sortsReached: number;
  sortsWithBody: number;
}

class Walk {
  readonly runs: Run[] = [];
  private readonly state: State;
  private readonly standings: Standings;

  constructor(
    private readonly subject: Subject,
    private readonly privilege: Privilege,
  ) {
    this.state = subject.context.state;
    this.standings = new Standings(subject, privilege);
    const root = metastorePlace(this.state);
    const kin = this.newKin(root);
    if (kin.isReached) this.runs.push([root.object]);
    this.visitChildren(root.object, kin);
  }

  private visitChildren(container: Securable, outer: Kin): void {
    for (const child of lineupOf(this.state, container)) {
      const standing = this.standings.of(child);
      const known = child.isolated ? undefined : knownKin(outer, child.shape, standing);
      const kin = known ?? this.addKin(outer, child.object, standing);
      if (kin.isReached) this.runs.push([child.object]);
      if (kin.isOpen && child.shape.kind === 'CATALOG') this.visitChildren(child.object, kin);
      else if (kin.isOpen && child.shape.kind === 'SCHEMA') this.visitSchema(child, kin);
    }
  }

  /** Grants and ownership only add, so what it would reach without them needs no look. */
  private visitSchema(schema: Entry, kin: Kin): void {
    const contents = open(this.state, schema);
    const { sorts } = schema;
    if (sorts === 0) return;
    if (sorts & ~kin.sortsMet) this.meetSorts(kin, contents);
    if ((sorts & kin.sortsReached) === sorts) return void this.runs.push(contents);
    const run = this.reachedAmong(contents, schema, kin);
    if (run.length > 0) this.runs.push(run);
  }

  private reachedAmong(contents: Run, { id, sorts }: Entry, kin: Kin): Run {
    const { standings, privilege } = this;
    const granted = standings.grantedInside(id);
    const isReached = (object: Securable): boolean => this.reachesInside(kin, object, standings.of(object));
    if ((sorts & (kin.sortsReached | kin.sortsWithBody)) === 0 && !standings.mayOwnInside(id))
      return granted.length === 0 ? granted : inOrder(granted.filter(isReached));

    const cohorts = Cohorts.of(contents);
    const alike = cohorts.where((first) => this.reachesUngranted(kin, first, first.ownerId));
    const withBodies = sorts & kin.sortsWithBody ? cohorts.all.filter(([first]) => runsBody(first, privilege)) : [];
    const unsettled = granted.filter((object) => !this.reachesUngranted(kin, object, object.ownerId));
    const others = joined([unsettled, ...withBodies]).filter(isReached);
    return others.length === 0 ? alike : inOrder(alike.concat(others));
  }

  private meetSorts(schema: Kin, siblings: Run): void {
    for (const sample of Cohorts.of(siblings).samples) {
      const { sort, runsWith } = shapeOf(sample, schema.first.top);
      schema.sortsMet |= sort;
      if (runsWith === this.privilege) schema.sortsWithBody |= sort;
      if (this.reachesUngranted(schema, sample, null)) schema.sortsReached |= sort;
    }
  }

  /** Whether it would reach the object if that had no grants and this owner. One with a body needs a look of its own. */
  private reachesUngranted(schema: Kin, object: Securable, ownerId: number | null): boolean {
    const shape = shapeOf(object, schema.first.top);
    if (shape.runsWith === this.privilege) return false;
    const standing = this.standings.asOwner(ownerId);
    const kin = knownKin(schema, shape, standing) ?? this.addKin(schema, { ...object, id: NO_ID, ownerId }, standing);
    return kin.isReached;
  }

  private reachesInside(schema: Kin, object: Securable, standing: number): boolean {
    const known = knownKin(schema, shapeOf(object, schema.first.top), standing);
    return (known ?? this.addKin(schema, object, standing)).isReached;
  }

  private addKin(container: Kin, object: Securable, standing: number): Kin {
    // Under the first of its container's kin, which gives it just what its own container does.
    const kin = this.newKin(placeUnder(container.first, object));
    const isPeculiar = standing & PECULIAR || object.isolated || kin.first.shape.runsWith === this.privilege;
    if (!isPeculiar) (container.inner[standing] ??= []).push(kin);
    return kin;
  }

  private newKin(first: Place): Kin {
    const { subject, privilege } = this;
    return {
      first,
      isReached: first.shape.actions.includes(privilege) && subject.canAt(privilege, first),
      // Only MANAGE and READ METADATA work inside a container that one cannot use from any workspace.
      isOpen: isOversight(privilege) || mayEnter(subject.holder(ANY_WORKSPACE), first),
      inner: [],
      sortsMet: 0,
      sortsReached: 0,
      sortsWithBody: 0,
    };
  }
}

function knownKin({ inner }: Kin, shape: Shape, standing: number): Kin | undefined {
  const kins = inner[standing];
  if (kins) for (const kin of kins) if (kin.first.shape.id === shape.id) return kin;
  return undefined;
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
