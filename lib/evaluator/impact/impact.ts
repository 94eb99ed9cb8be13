import type { Roster } from '../census';
import { Cohorts, type Cohort } from '../cohorts';
import { Comparer, type Difference } from './comparer';
import type { Context } from '../context';
import { METASTORE_ID, type Change, type Grant, type Securable } from '../facts';
import { isLive } from '../holding';
import { Likeness } from './likeness';
import { memo } from '../memo';
import { Outlook } from './outlook';
import { placeOf } from '../place';
import { runsBody, workspacesToTry } from '../requirements';
import { isMounted, shapeOf, type Shape } from '../shapes';
import { bodyCheckersOf, runsAsCaller, type BodyChecker } from '../sources';
import { partialCensuses, peopleAtStake, rosterOf, wholeCensuses, type Sides } from './stake';
import type { State } from '../state/state';
import { ANY, identitiesOnAnySide, suspectsOf, type Suspects } from './suspects';

/** Siblings of one kind that are affected alike, each as it was before unless it is new. */
export interface ImpactSet {
  readonly objects: Cohort;
  /** Often empty. */
  readonly differences: readonly Difference[];
  /** Their sources could be used before, and cannot after. */
  readonly breaks: boolean;
}

export interface ImpactOptions {
  /** Grants that are live on one side only. */
  lapsed?: readonly Grant[];
  /** Looks at this person alone. */
  personId?: number;
  /** Awaited now and then while the changes are gone through. */
  pause?: () => unknown;
}

/** All that the impact on an object rests on, besides its containers. */
interface Standing {
  /** Equal for siblings that are affected alike. */
  readonly key: string;
  readonly objects: Sides<Securable | undefined>;
  /** It comes, goes, breaks or mends, which matters to people whom no change names. */
  readonly concernsEveryone: boolean;
  readonly breaks: boolean;
}

type Members = [Securable, ...Securable[]];

const NONE: ReadonlySet<string> = new Set();
const NO_GRANTS: readonly Grant[] = [];

function hasBody(object: Securable): boolean {
  return shapeOf(object, object).runsWith !== undefined;
}

/** How effective access differs between two states: by sets of people and of objects, and only where it can differ. */
export class Impact {
  private readonly states: Sides<State>;
  private readonly suspectedIn = new Map<number, ReadonlySet<string>>();
  private readonly bodyCheckers: Sides<(workspaceId: number) => BodyChecker>;
  /** Null when many are at stake. */
  private readonly stake: { identities: ReadonlySet<number>; comparer: Comparer } | null;
  private everyone?: Comparer;
  /** Of the catalog that is being gone through. */
  private outlooks?: { catalog: Securable; byShape: Map<Shape, Outlook> };

  /** `changes` lead from `before` to `after`. */
  static async of(
    before: Context,
    after: Context,
    changes: readonly Change[],
    options: ImpactOptions = {},
  ): Promise<Impact> {
    const { lapsed = [], personId, pause = () => {} } = options;
    const all = changes.concat(lapsed.map((grant): Change => ({ type: 'grant', before: grant, after: null })));
    const states = [before.state, after.state] as const;
    const suspects = await suspectsOf(states, all, pause);
    const roster = personId === undefined ? await peopleAtStake(states, all, pause) : rosterOf(states, [personId]);
    return new Impact([before, after], suspects, roster, personId);
  }

  private constructor(
    private readonly contexts: Sides<Context>,
    private readonly suspects: Suspects,
    roster: Roster | null,
    personId: number | undefined,
  ) {
    this.states = [contexts[0].state, contexts[1].state];
    this.bodyCheckers = [bodyCheckersOf(contexts[0]), bodyCheckersOf(contexts[1])];
    this.stake = roster && {
      identities: new Set(roster.people.flatMap(({ id }) => identitiesOnAnySide(this.states, id))),
      comparer: new Comparer(this.contexts, partialCensuses(this.states, roster)),
    };
    if (personId !== undefined) this.everyone = this.stake?.comparer;
  }

  /** Each object that could be affected, in one set. One set at a time, so that the caller can pause or stop. */
  *sets(): Generator<ImpactSet> {
    for (const siblings of this.candidates()) {
      const { known, others } = this.sortOut(siblings);
      for (const [differences, objects] of known) yield { objects, differences, breaks: false };
      const alike = new Map<string, { standing: Standing; objects: Members }>();
      for (const object of others) {
        const standing = this.standingOf(object.id);
        const set = alike.get(standing.key);
        if (set) set.objects.push(object);
        else alike.set(standing.key, { standing, objects: [object] });
      }
      for (const { standing, objects } of alike.values())
        yield { objects, differences: this.compare(standing), breaks: standing.breaks };
    }
  }

  /** The siblings whose differences a `Likeness` can tell, by those, and the rest. */
  private sortOut(siblings: readonly Securable[]): { known: Map<readonly Difference[], Members>; others: Securable[] } {
    const known = new Map<readonly Difference[], Members>();
    const others: Securable[] = [];
    const likenesses = new Map<Shape, Likeness>();
    const parentId = siblings[0]?.parentId ?? 0;
    const isComparable = parentId > METASTORE_ID && this.keepsShapesIn(parentId);
    for (const cohort of Cohorts.of(siblings).all) {
      const isUniform = isComparable && !hasBody(cohort[0]);
      // In short passes, so that the processor fetches many of these from memory at once.
      const grantLists = isUniform ? cohort.map(({ id }) => this.states[0].grantsOn(id)) : [];
      const thatMatter = grantLists.map((grants) => (this.mattersAny(grants) ? grants : NO_GRANTS));
      let differencesFor: ReturnType<Likeness['ofOwner']> | undefined;
      for (let at = 0; at < cohort.length; at++) {
        const object = cohort[at] as Securable;
        let differences = null;
        if (isUniform && !this.suspects.has(object.id)) {
          differencesFor ??= this.likenessOf(object, likenesses).ofOwner(object.ownerId);
          differences = differencesFor(thatMatter[at] as readonly Grant[]);
        }
        if (!differences) others.push(object);
        else if (!known.get(differences)?.push(object)) known.set(differences, [object]);
      }
    }
    return { known, others };
  }

  /** Not if its catalog turns into a mounted one, or back. */
  private keepsShapesIn(parentId: number): boolean {
    const [was, is] = this.states.map((state) => {
      const parent = state.securables.get(parentId);
      return parent && isMounted(placeOf(state, parent).top);
    });
    return was === is;
  }

  private likenessOf(object: Securable, known: Map<Shape, Likeness>): Likeness {
    const [before, after] = this.states;
    const place = placeOf(before, object);
    return memo(known, place.shape, () => {
      const comparer = this.stake?.comparer ?? this.amongEveryone();
      const places = [place, placeOf(after, after.securable(object.id))] as const;
      const outlookOf = (): Outlook => new Outlook(comparer, places, this.suspectedOn(object));
      const isInPlainSchema = place.parent?.parent && !this.suspects.has(object.parentId);
      if (this.outlooks?.catalog !== place.top) this.outlooks = { catalog: place.top, byShape: new Map() };
      const outlook = isInPlainSchema ? memo(this.outlooks.byShape, place.shape, outlookOf) : outlookOf();
      const shifts = (isInPlainSchema && outlook.inSchema(place.parent)) || outlook.beside(places);
      return new Likeness(comparer, place, outlook.cases, shifts);
    });
  }

  /** Lists of siblings: the suspects, all that is in them, and the bodies that draw on any of these, at any depth. */
  private *candidates(): Generator<readonly Securable[]> {
    const [before, after] = this.states;
    const open = this.openContainers();
    const isInOpen = (id: number): boolean => open.has(before.securables.get(id)?.parentId ?? 0);
    const dependants = new Set<number>();
    const noted = (objects: readonly Securable[]): readonly Securable[] => {
      for (const { id } of objects) {
        // A source that is there only afterwards is a change, and so its object is a suspect already.
        if (before.sourcesAt.count(id) > 0)
          for (const source of before.sourcesAt.at(id)) dependants.add(source.securableId);
      }
      return objects;
    };

    const loose = new Map<number, Securable[]>();
    for (const id of Int32Array.from(this.suspects.keys()).sort()) {
      // Between two times, an object may have come and gone.
      const object = before.securables.get(id) ?? after.securables.get(id);
      if (object && !isInOpen(id)) memo(loose, object.parentId, () => []).push(object);
    }
    for (const siblings of loose.values()) yield noted(siblings);
    for (const id of open) yield noted(before.childrenOf(id));
    for (const id of dependants) if (!this.suspects.has(id) && !isInOpen(id)) yield noted([before.securable(id)]);
  }

  /** The containers from which a suspected privilege passes down to what was in them. */
  private openContainers(): Set<number> {
    const [before] = this.states;
    const open = new Set<number>();
    for (const [id, privileges] of this.suspects) {
      const passesDown = id !== METASTORE_ID || privileges.has('ALL PRIVILEGES') || privileges.has('READ METADATA');
      if (passesDown && before.children.get(id)) open.add(id);
    }
    for (const id of open) {
      if (before.securable(id).kind === 'SCHEMA') continue;
      for (const child of before.childrenOf(id)) if (before.children.get(child.id)) open.add(child.id);
    }
    return open;
  }

  private mattersAny(grants: readonly Grant[]): boolean {
    for (const { granteeId } of grants) if (this.matters(granteeId)) return true;
    return false;
  }

  private matters(principalId: number): boolean {
    return this.stake?.identities.has(principalId) ?? true;
  }

  private standingOf(id: number): Standing {
    const [before, after] = this.states;
    const objects = [before.securables.get(id), after.securables.get(id)] as const;
    const [was, is] = objects;
    const [ran, runs] = [this.whereBodyRuns(0, was), this.whereBodyRuns(1, is)];
    const isInvoked = objects.some((object) => object && runsAsCaller(object));
    const concernsEveryone = !was || !is || ran !== runs || isInvoked;
    const describe = (context: Context, object: Securable | undefined): string => {
      if (!object) return '';
      const { kind, subtype, parentId, ownerId } = object;
      let text = `${parentId} ${kind} ${subtype} ${ownerId !== null && (concernsEveryone || this.matters(ownerId)) && ownerId}`;
      for (const grant of context.state.grantsOn(id)) {
        if (isLive(grant, context) && (concernsEveryone || this.matters(grant.granteeId)))
          text += `,${grant.granteeId} ${grant.privilege}`;
      }
      return text;
    };
    // At the top each has its own bindings, and what an invoked body can do depends on who calls it.
    const isUnique = isInvoked || ((was ?? is) as Securable).parentId <= METASTORE_ID;
    const suspected = this.suspects.get(id);
    const key = isUnique
      ? String(id)
      : `${ran};${runs};${describe(this.contexts[0], was)};${suspected ? [...suspected, describe(this.contexts[1], is)].join() : ''}`;
    return { key, objects, concernsEveryone, breaks: Boolean(ran) && runs === '' };
  }

  /** The workspaces from which the sources can be used, as text: empty for none, and null if there is no object. */
  private whereBodyRuns(side: 0 | 1, object: Securable | undefined): string | null {
    if (!object) return null;
    if (!hasBody(object)) return 'anywhere';
    const context = this.contexts[side];
    const place = placeOf(context.state, object);
    const privilege = place.shape.actions.find((each) => runsBody(object, each));
    if (!privilege) return 'anywhere';
    const runsIn = (id: number): boolean => this.bodyCheckers[side](id).check(object, null).faults.length === 0;
    return workspacesToTry(context, place, privilege, []).filter(runsIn).join();
  }

  private compare({ objects, concernsEveryone }: Standing): Difference[] {
    const suspected = concernsEveryone ? ANY : this.suspectedOn(objects[0] as Securable);
    if (suspected.size === 0) return [];
    return (this.stake && !concernsEveryone ? this.stake.comparer : this.amongEveryone()).differences(
      objects,
      suspected,
    );
  }

  private amongEveryone(): Comparer {
    return (this.everyone ??= new Comparer(this.contexts, wholeCensuses(this.states)));
  }

  private suspectedOn({ id, parentId }: Securable): ReadonlySet<string> {
    const above =
      parentId === 0
        ? NONE
        : memo(this.suspectedIn, parentId, () => this.suspectedOn(this.states[0].securable(parentId)));
    const own = this.suspects.get(id);
    return own ? new Set([...above, ...own]) : above;
  }
}
