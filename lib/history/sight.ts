import type { Securable } from '@/lib/evaluator/facts';
import { kindsNamedBy } from '@/lib/evaluator/kinds';
import { memo } from '@/lib/evaluator/memo';
import type { ObjectRef } from '@/lib/evaluator/names';
import type { Viewer } from '@/lib/evaluator/viewer';
import type { Reader } from '@/lib/gate/gate';
import { Dropped } from './dropped';

/** Up to this many objects are looked up in the log's index. For more, walking the log finds their changes sooner. */
const MAX_LISTED_OBJECTS = 50_000;

/** What one caller may know of the log, by its present rights. */
export class Sight {
  private readonly verdicts = new Map<number | null, boolean>();

  private constructor(
    readonly viewer: Viewer,
    readonly dropped: Dropped,
  ) {}

  /** Whoever sees everything needs to know what was dropped only in order to search by name. */
  static async of(reader: Reader, { searches = false } = {}): Promise<Sight> {
    const { viewer } = reader;
    return new Sight(viewer, viewer.hasFullView && !searches ? new Dropped() : await Dropped.upTo(reader));
  }

  get isLimited(): boolean {
    return !this.viewer.hasFullView;
  }

  /** Whether the changes to an object are shown; with null, those to principals, workspaces and governed tags. */
  shows(securableId: number | null): boolean {
    return memo(this.verdicts, securableId, () => {
      const { viewer, dropped } = this;
      if (securableId === null) return viewer.seesDirectory;
      const survivor = dropped.nearestSurvivor(viewer.state, securableId);
      return survivor ? viewer.readsMetadata(survivor) : viewer.hasFullView;
    });
  }

  /** Whether a change that is shown may name another object. */
  mayName(securableId: number): boolean {
    const object = this.viewer.state.securables.get(securableId);
    return object ? this.viewer.sees(object) : this.shows(securableId);
  }

  /** The object that has this name, and the dropped ones that had it last. `NOT_FOUND` if there is none. */
  idsNamed(ref: ObjectRef): number[] {
    const { viewer, dropped } = this;
    const kinds = kindsNamedBy(ref.kind);
    const gone = (dropped.objectsNamed.get(ref.name.toLowerCase()) ?? []).filter(
      ({ id, kind }) => kinds.includes(kind) && !viewer.state.securables.get(id) && this.shows(id),
    );
    const present = gone.length > 0 ? viewer.tryFind(ref) : viewer.find(ref);
    return [...gone, ...(present ? [present] : [])].map(({ id }) => id);
  }

  /** These objects and all that is or was in them; undefined when they are too many to list. */
  idsWithin(roots: readonly number[]): number[] | undefined {
    const { state } = this.viewer;
    const ids = new Set(roots);
    for (const id of ids) {
      const gone = this.dropped.childrenOf.get(id) ?? [];
      if (ids.size > MAX_LISTED_OBJECTS) return undefined;
      if ((state.children.get(id)?.size ?? 0) + gone.length > MAX_LISTED_OBJECTS) return undefined;
      for (const child of state.childrenOf(id)) ids.add(child.id);
      for (const child of gone) ids.add(child);
    }
    return [...ids];
  }

  /** Everything that `shows` could admit, so that the log's index can find it; undefined when that is too much. */
  candidates(): (number | null)[] | undefined {
    const { state, subject, seesAll, seesDirectory } = this.viewer;
    if (seesAll || subject.canOnMetastore('READ METADATA')) return undefined;
    const roots = subject.holder().identities.flatMap((id): Securable[] => [
      ...state.ownedBy.at(id),
      ...state.grantsTo
        .at(id)
        .filter(({ privilege }) => privilege === 'MANAGE' || privilege === 'READ METADATA')
        .map(({ securableId }) => state.securable(securableId)),
    ]);
    const ids = this.idsWithin(roots.map(({ id }) => id));
    return ids && (seesDirectory ? [null, ...ids] : ids);
  }
}
