import type { Securable } from '../facts';
import { memo } from '../memo';
import { shapeOf, type Shape } from '../shapes';
import type { State } from '../state/state';

/** What reach asks of one child of a catalog or the metastore. Side by side, these save fetching thousands of facts. */
export interface Entry {
  readonly object: Securable;
  readonly id: number;
  readonly ownerId: number | null;
  readonly isolated: boolean;
  readonly shape: Shape;
  /** For a schema, once `open` has been called: what is in it, in order, and the `sort` of each one's shape. */
  contents: readonly Securable[] | undefined;
  sorts: number;
}

/** In order. They are kept until an object changes. */
export function lineupOf(state: State, container: Securable): readonly Entry[] {
  return memo((state.treeCache.lineups ??= new Map<number, readonly Entry[]>()), container.id, () =>
    state.childrenOf(container.id).map((object) => {
      const { id, ownerId, isolated } = object;
      const shape = shapeOf(object, container.kind === 'CATALOG' ? container : object);
      return { object, id, ownerId, isolated, shape, contents: undefined, sorts: 0 };
    }),
  );
}

export function open(state: State, schema: Entry): readonly Securable[] {
  if (schema.contents) return schema.contents;
  schema.sorts = state.children.get(schema.id)?.sorts() ?? 0;
  return (schema.contents = state.childrenOf(schema.id));
}
