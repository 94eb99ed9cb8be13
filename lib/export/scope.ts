import { inverse, METASTORE_ID, type Change, type Grant, type Securable } from '@/lib/evaluator/facts';
import { caveatsOfMirror, caveatsOfMirrorAt } from '@/lib/evaluator/gaps';
import { isLive } from '@/lib/evaluator/holding';
import { memo } from '@/lib/evaluator/memo';
import { granteeName, inWords, levelsOf, refOf, type ObjectRef } from '@/lib/evaluator/names';
import type { State } from '@/lib/evaluator/state/state';
import type { Viewer } from '@/lib/evaluator/viewer';
import type { Reader } from '@/lib/gate/gate';
import { findEntry } from '@/lib/history/entry';
import { withMoment } from '@/lib/history/past';
import { Sight } from '@/lib/history/sight';
import { Pacer } from '@/lib/pacer';
import { stateChangesOf } from '@/lib/store/log/read';
import { byGrantee, objectChange, touchedBy, type ObjectChange } from './difference';

const CHANGES_AT_ONCE = 1000;

/** What is exported, as far as the caller may see it. */
export interface Scope {
  title: string;
  /** For a file's name. */
  name: string;
  revision: number;
  isChangeSet: boolean;
  /** Grants could be hidden from the caller, whether or not any are. */
  limited: boolean;
  /** Containers first, and the same each time. Objects with nothing to give come too, so that no step takes long. */
  changes(): Iterable<ObjectChange>;
  /** Why upstream may hold other grants than the mirror does. */
  doubts: string[];
}

/** An object and all that is in it, as changes from nothing. */
export function objectScope({ viewer, state }: Reader, ref: ObjectRef): Scope {
  const root = viewer.find(ref);
  const named = refOf(state, root);
  const isContainer = ['METASTORE', 'CATALOG', 'SCHEMA'].includes(root.kind);
  const caveats = isContainer ? caveatsOfMirror(state) : caveatsOfMirrorAt(state, root);
  function* from(object: Securable): Generator<ObjectChange> {
    yield grantsAsChange(viewer, object);
    for (const child of viewer.children(object)) yield* from(child);
  }
  return {
    title: `Grants on ${inWords(named)}${isContainer ? ' and all in it' : ''}`,
    name: named.name || 'metastore',
    revision: state.revision,
    isChangeSet: false,
    limited: !viewer.hasFullView && (root.id === METASTORE_ID || !viewer.readsMetadata(root)),
    changes: () => from(root),
    doubts: caveats.filter(({ code }) => code === 'STALE' || code === 'INCOMPLETE').map(({ message }) => message),
  };
}

function grantsAsChange(viewer: Viewer, object: Securable): ObjectChange {
  const { state, context } = viewer;
  const held = new Map<number, Grant[]>();
  const grants = state.grantsOn(object.id);
  // Most objects have none, and need no judging.
  const isSeen = grants.length > 0 ? viewer.seenGranteesOn(object) : undefined;
  for (const grant of grants) {
    if (isLive(grant, context) && isSeen?.(grant.granteeId)) memo(held, grant.granteeId, () => []).push(grant);
  }
  const holdings = [...held].map(([granteeId, after]) => ({
    granteeId,
    grantee: granteeName(state, granteeId),
    before: [],
    after,
  }));
  return { objectId: object.id, object: refOf(state, object), holdings: holdings.sort(byGrantee), owner: null };
}

/** One entry of the log, with the names and privileges that it left, seen with the caller's present rights. */
export async function withChangeSet<Result>(
  reader: Reader,
  revision: number,
  work: (scope: Scope) => Promise<Result>,
): Promise<Result> {
  const sight = await Sight.of(reader);
  const entry = await findEntry(reader, sight, revision);
  const changes = await stateChangesOf(reader.store.db, entry);
  return withMoment(reader, { revision, at: Number(entry.at) }, ({ state: after }) =>
    after.withFork(async (before) => {
      const touched = new Map<number, number[]>();
      await undo(before, changes);
      await inBatches(changes, (batch) => touchedBy(batch, touched));
      const byDepth: number[][] = [[], [], [], []];
      await inBatches([...touched.keys()], (ids) => {
        for (const id of ids) {
          const object = after.securables.get(id);
          if (object && sight.shows(id)) byDepth[levelsOf(after, object).length]?.push(id);
        }
      });
      return work({
        title: 'Changes to grants and owners',
        name: `revision-${revision}`,
        revision,
        isChangeSet: true,
        limited: sight.isLimited,
        *changes() {
          for (const id of byDepth.flat()) yield objectChange(before, after, id, touched.get(id) ?? []) as ObjectChange;
        },
        doubts: [],
      });
    }),
  );
}

/** Every removal comes before any addition, as in `State.apply`. */
async function undo(state: State, changes: readonly Change[]): Promise<void> {
  for (const ignored of ['after', 'before']) {
    await inBatches(changes, (batch) => state.apply(inverse(batch).map((change) => ({ ...change, [ignored]: null }))));
  }
}

async function inBatches<Item>(items: readonly Item[], work: (batch: Item[]) => unknown): Promise<void> {
  const pacer = new Pacer();
  for (let start = 0; start < items.length; start += CHANGES_AT_ONCE) {
    work(items.slice(start, start + CHANGES_AT_ONCE));
    await pacer.pause();
  }
}
