import { Cohorts } from './cohorts';
import type { Securable } from './facts';
import { ANY_WORKSPACE } from './identities';
import { joined } from './lists';
import { compareSiblings } from './order';
import { metastorePlace, placeUnder, type Place } from './place';
import type { Privilege } from './privileges';
import { mayEnter, runsBody } from './requirements';
import { isOversight, shapeOf } from './shapes';
import { PECULIAR, Standings } from './standings';
import type { Siblings } from './state/siblings';
import type { State } from './state/state';
import type { Subject } from './subject';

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
    this.visit(root.object, this.newKin(root));
  }

  private visit(object: Securable, kin: Kin): void {
    if (kin.isReached) this.runs.push([object]);
    const children = kin.isOpen ? this.state.children.get(object.id) : undefined;
    if (!children) return;
    if (object.kind !== 'SCHEMA') {
      for (const child of children.sorted()) this.visit(child, this.kinOf(kin, child, this.standings.of(child)));
      return;
    }
    const run = this.reachedIn(object.id, kin, children);
    if (run.length > 0) this.runs.push(run);
  }

  /** Grants and ownership only add, so what it would reach without them needs no look. */
  private reachedIn(schemaId: number, kin: Kin, children: Siblings): Run {
    const sorts = children.sorts();
    if (sorts & ~kin.sortsMet) this.meetSorts(kin, children.sorted());
    if ((sorts & kin.sortsReached) === sorts) return children.sorted();

    const { standings, privilege } = this;
    const granted = standings.grantedInside(schemaId);
    if ((sorts & (kin.sortsReached | kin.sortsWithBody)) === 0 && !standings.mayOwnInside(schemaId))
      return inOrder(granted.filter((object) => this.kinOf(kin, object, standings.of(object)).isReached));

    const cohorts = Cohorts.of(children.sorted());
    const alike = cohorts.where((first) => this.reachesUngranted(kin, first, first.ownerId));
    const withBodies = sorts & kin.sortsWithBody ? cohorts.all.filter(([first]) => runsBody(first, privilege)) : [];
    const unsettled = granted.filter((object) => !this.reachesUngranted(kin, object, object.ownerId));
    const others = joined([unsettled, ...withBodies]).filter(
      (object) => this.kinOf(kin, object, standings.of(object)).isReached,
    );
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
    if (runsBody(object, this.privilege)) return false;
    const standing = this.standings.asOwner(ownerId);
    const known = this.knownKin(schema, object, standing);
    return (known ?? this.kinOf(schema, { ...object, id: NO_ID, ownerId }, standing)).isReached;
  }

  private kinOf(container: Kin, object: Securable, standing: number): Kin {
    const known = this.knownKin(container, object, standing);
    if (known) return known;
    // Under the first of its container's kin, which gives it just what its own container does.
    const kin = this.newKin(placeUnder(container.first, object));
    const isPeculiar = standing & PECULIAR || object.isolated || kin.first.shape.runsWith === this.privilege;
    if (!isPeculiar) (container.inner[standing] ??= []).push(kin);
    return kin;
  }

  private knownKin({ inner }: Kin, object: Securable, standing: number): Kin | undefined {
    const kins = inner[standing];
    if (kins === undefined || object.isolated) return undefined;
    for (const kin of kins) {
      const { kind, subtype } = kin.first.object;
      if (kind === object.kind && subtype === object.subtype) return kin;
    }
    return undefined;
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
