import type { Securable } from '@/lib/evaluator/facts';
import { kindsNamedBy } from '@/lib/evaluator/kinds';
import { memo } from '@/lib/evaluator/memo';
import type { ObjectRef } from '@/lib/evaluator/names';
import { overseenRoots } from '@/lib/evaluator/oversight';
import type { Viewer } from '@/lib/evaluator/viewer';
import type { Reader } from '@/lib/gate/gate';
import { Dropped } from './dropped';
import { scopeOf, type Scope } from './scope';

/** Up to this many objects are looked up in the log's index. For more, walking the log finds their changes sooner. */
const MAX_LISTED_OBJECTS = 50_000;

/** What one caller may know of the log, by its present rights. */
export class Sight {
  private readonly verdicts = new Map<number | null, boolean>();

  private constructor(
    readonly viewer: Viewer,
    readonly dropped: Dropped,
    private readonly roots: Securable[] | undefined,
  ) {}

  /** Whoever sees everything, or into no container, needs to know what was dropped only in order to search by name. */
  static async of(reader: Reader, { searches = false } = {}): Promise<Sight> {
    const { viewer } = reader;
    const roots = overseenRoots(viewer, MAX_LISTED_OBJECTS);
    const seesIntoContainer = roots?.some(({ kind }) => ['METASTORE', 'CATALOG', 'SCHEMA'].includes(kind)) ?? true;
    const needsDropped = searches || (!viewer.hasFullView && seesIntoContainer);
    return new Sight(viewer, needsDropped ? await Dropped.upTo(reader) : new Dropped(), roots);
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
  named(ref: ObjectRef): Pick<Securable, 'id' | 'kind'>[] {
    const { viewer, dropped } = this;
    const kinds = kindsNamedBy(ref.kind);
    const gone = (dropped.objectsNamed.get(ref.name.toLowerCase()) ?? []).filter(
      ({ id, kind }) => kinds.includes(kind) && !viewer.state.securables.get(id) && this.shows(id),
    );
    const present = gone.length > 0 ? viewer.tryFind(ref) : viewer.find(ref);
    return [...gone, ...(present ? [present] : [])];
  }

  /** Everything that `shows` could admit, so that the log's index can find it; no limit when that is too much. */
  candidates(): Scope {
    if (!this.roots) return {};
    const scope = scopeOf(this.roots);
    return this.viewer.seesDirectory ? { ...scope, objectIds: [null, ...scope.objectIds] } : scope;
  }
}
