import { METASTORE_ID, type Securable } from './facts';
import { shapeOf, type Shape } from './shapes';
import type { State } from './state/state';

/** An object together with the containers whose grants reach it. */
export interface Place {
  readonly object: Securable;
  readonly shape: Shape;
  /** The schema or catalog above; never the metastore. */
  readonly parent: Place | null;
  /** The catalog that it lies in, or else the object itself. */
  readonly top: Securable;
  /** What `Holder` has worked out from the grants on it. Only for the place that a state keeps for a container. */
  grantMasks: readonly number[] | null | undefined;
}

export function placeOf(state: State, object: Securable): Place {
  const isTop = object.id === METASTORE_ID || object.parentId === METASTORE_ID;
  return placeUnder(isTop ? null : containerPlace(state, object.parentId), object);
}

/** For the metastore, a catalog or a schema. The state keeps it for all that lies inside. */
export function containerPlace(state: State, id: number): Place {
  const contents = state.children.get(id);
  const kept = contents?.place;
  // A schema's place holds its catalog's, which may have been replaced since.
  if (kept && (kept.parent === null || kept.parent === containerPlace(state, kept.object.parentId))) return kept;
  const place = placeOf(state, state.securable(id));
  if (contents) contents.place = place;
  return place;
}

export function placeUnder(container: Place | null, object: Securable): Place {
  const parent = container?.object.id === METASTORE_ID ? null : container;
  const top = parent?.top ?? object;
  return { object, shape: shapeOf(object, top), parent, top, grantMasks: undefined };
}

export function metastorePlace(state: State): Place {
  return containerPlace(state, METASTORE_ID);
}

/** The place itself, then each container, then the metastore. */
export function placesUpFrom(state: State, place: Place): Place[] {
  const places: Place[] = [];
  for (let level: Place | null = place; level; level = level.parent) places.push(level);
  return place.object.id === METASTORE_ID ? places : [...places, metastorePlace(state)];
}

/** The object and all in it, containers first. */
export function* subtreeOf(state: State, object: Securable): Generator<Securable> {
  yield object;
  for (const child of state.childrenOf(object.id)) yield* subtreeOf(state, child);
}
