import { contextOf, type Context } from '@/lib/evaluator/context';
import { fail } from '@/lib/evaluator/errors';
import type { Change, Detail, Facts, FactType } from '@/lib/evaluator/facts';
import type { Revocation } from '@/lib/evaluator/warnings';
import type { State } from '@/lib/evaluator/state/state';
import { Viewer } from '@/lib/evaluator/viewer';
import { decodeDetails, type DetailReader, type Details, type DetailSections } from './details';
import { JudgedBodies } from './judged-bodies';

export interface Actor {
  /** Null only for set-up, when nobody exists yet. */
  principalId: number | null;
  workspace?: string;
}

/** A plan in the making: the changes so far, and the state that they would leave. */
export class Draft {
  /** Every revoke that was asked for, so that a preview can speak of one that changed nothing. */
  readonly revokes: Revocation[] = [];
  /** On a mirror, the grants and (with no privilege) owners that were asked for and already stood: upstream may be about to lose them. */
  readonly restated: { securableId: number; principalId: number; privilege: string; expiresAt: number | null }[] = [];
  private readonly changed = new Map<number, Change>();
  private readonly detailRows = new Map<number, Map<string, Detail>>();
  private readonly bodies: JudgedBodies;

  private constructor(
    /** The state that the plan started from. */
    readonly before: State,
    readonly state: State,
    readonly actor: Actor,
    readonly now: number,
    private readonly readDetails: DetailReader,
  ) {
    this.bodies = new JudgedBodies(state);
  }

  /** The draft is valid only until `work` ends. `before` must not change meanwhile, so pass a fork. */
  static open<Result>(
    before: State,
    setting: { actor: Actor; now: number; readDetails: DetailReader },
    work: (draft: Draft) => Result | Promise<Result>,
  ): Promise<Result> {
    return before.withFork((state) => work(new Draft(before, state, setting.actor, setting.now, setting.readDetails)));
  }

  get context(): Context {
    return contextOf(this.state, this.now, this.actor.workspace);
  }

  /** The actor as the changes so far have left it. Get it again after each change. */
  viewer(): Viewer {
    const principal = this.actor.principalId === null ? undefined : this.state.principals.get(this.actor.principalId);
    // Not enumerable, so that a copy of the context for another state does not take them along.
    const context = Object.defineProperty(this.context, 'bodyCheckers', { value: this.bodies.lend() });
    return new Viewer(context, principal ?? fail('PERMISSION_DENIED', 'Your account no longer exists.'));
  }

  /** The plan: for each fact that differs, what it was and what it becomes. */
  changes(): Change[] {
    return [...this.changed.values()];
  }

  add<Type extends FactType>(type: Type, fields: Omit<Facts[Type], 'id'>): Facts[Type] {
    return this.restore(type, { id: this.state.lastId + 1, ...fields } as Facts[Type]);
  }

  /** Brings a fact back under the id that it had, which nothing else has taken since. */
  restore<Type extends FactType>(type: Type, fact: Facts[Type]): Facts[Type] {
    this.record(type, fact.id, null, fact);
    return fact;
  }

  /** `fact` must be the draft's present version of it. */
  edit<Type extends FactType>(type: Type, fact: Facts[Type], fields: Partial<Facts[Type]>): Facts[Type] {
    const edited = { ...fact, ...fields };
    this.record(type, fact.id, fact, edited);
    return edited;
  }

  remove<Type extends FactType>(type: Type, facts: Iterable<Facts[Type]>): void {
    // Copied first, since `facts` is usually the very index that the removal edits.
    for (const fact of [...facts]) this.record(type, fact.id, fact, null);
  }

  async details(securableId: number): Promise<Details> {
    return decodeDetails((await this.sectionsOf(securableId)).values());
  }

  /** An empty or absent value removes the section. */
  async setDetail<Section extends keyof DetailSections>(
    securableId: number,
    section: Section,
    content: DetailSections[Section] | null | undefined,
  ): Promise<void> {
    const sections = await this.sectionsOf(securableId);
    const row = sections.get(section);
    if (Array.isArray(content) ? content.length > 0 : content) {
      const value = JSON.stringify(content);
      sections.set(
        section,
        row ? this.edit('detail', row, { value }) : this.add('detail', { securableId, section, value }),
      );
    } else if (row) {
      this.remove('detail', [row]);
      sections.delete(section);
    }
  }

  async removeDetails(securableIds: readonly number[]): Promise<void> {
    await this.fetchDetails(securableIds);
    for (const id of securableIds) {
      const sections = await this.sectionsOf(id);
      this.remove('detail', sections.values());
      sections.clear();
    }
  }

  /** One read for many objects, ahead of using their details. */
  async fetchDetails(securableIds: readonly number[]): Promise<void> {
    const wanted = [...new Set(securableIds)].filter((id) => !this.detailRows.has(id));
    const stored = wanted.filter((id) => id <= this.before.lastId);
    const rows = stored.length > 0 ? await this.readDetails(stored) : [];
    for (const id of wanted) this.detailRows.set(id, new Map());
    for (const row of rows) this.detailRows.get(row.securableId)?.set(row.section, row);
  }

  private async sectionsOf(securableId: number): Promise<Map<string, Detail>> {
    await this.fetchDetails([securableId]);
    return this.detailRows.get(securableId) as Map<string, Detail>;
  }

  private record(type: FactType, id: number, before: object | null, after: object | null): void {
    const change = { type, before, after } as Change;
    this.state.apply([change]);
    this.bodies.note(change);
    const earlier = this.changed.get(id);
    const net = earlier ? ({ type, before: earlier.before, after } as Change) : change;
    if (isSameFact(net.before, after)) this.changed.delete(id);
    else this.changed.set(id, net);
  }
}

function isSameFact(a: object | null, b: object | null): boolean {
  if (a === null || b === null) return a === b;
  return Object.entries(a).every(([field, value]) => (b as Record<string, unknown>)[field] === value);
}
