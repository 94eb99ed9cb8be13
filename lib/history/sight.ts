import type { Securable } from '@/lib/evaluator/facts';
import { kindsNamedBy } from '@/lib/evaluator/kinds';
import { memo } from '@/lib/evaluator/memo';
import type { ObjectRef } from '@/lib/evaluator/names';
import type { Viewer } from '@/lib/evaluator/viewer';
import type { Reader } from '@/lib/gate/gate';
import { Dropped } from './dropped';
import { scopeOf, type Scope } from './scope';

/** Up to this many objects are looked up in the log's index. For more, walking the log finds their changes sooner. */
const MAX_LISTED_OBJECTS = 50_000;

/** The outermost objects whose metadata the viewer reads; undefined for the metastore, and when they are too many. */
function rootsOf(viewer: Viewer): Securable[] | undefined {
  const { state, subject, seesAll } = viewer;
  if (seesAll || subject.canOnMetastore('READ METADATA')) return undefined;
  const { identities } = subject.holder();
  if (identities.reduce((sum, id) => sum + state.ownedBy.count(id), 0) > MAX_LISTED_OBJECTS) return undefined;
  const held = identities.flatMap((id): Securable[] => [
    ...state.ownedBy.at(id),
    ...state.grantsTo
      .at(id)
      .filter(({ privilege }) => privilege === 'MANAGE' || privilege === 'READ METADATA')
      .map(({ securableId }) => state.securable(securableId)),
  ]);
  const readable = new Map<number, boolean>();
  const isReadable = (id: number): boolean => memo(readable, id, () => viewer.readsMetadata(state.securable(id)));
  const roots = held.filter(({ id, parentId }) => (parentId === 0 || !isReadable(parentId)) && isReadable(id));
  return roots.length > MAX_LISTED_OBJECTS ? undefined : roots;
}

/** What one caller may know of the log, by its present rights. */
export class Sight {
  private readonly verdicts = new Map<number | null, boolean>();

  private constructor(
    readonly viewer: Viewer,
    readonly dropped: Dropped,
    private readonly roots: Securable[] | undefined,
  ) {}

  /** Whoever sees everything, or no object's changes, needs to know what was dropped only in order to search by name. */
  static async of(reader: Reader, { searches = false } = {}): Promise<Sight> {
    const { viewer } = reader;
    const roots = rootsOf(viewer);
    const needsDropped = searches || !(viewer.hasFullView || roots?.length === 0);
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
