import { METASTORE_ID, type Securable } from './facts';
import { kindsNamedBy } from './kinds';
import { fullName, lookUp, type ObjectRef } from './names';
import { shapeOf, type Shape } from './shapes';
import { Block } from './state/block';
import type { State } from './state/state';

/** An object together with the containers whose grants reach it. */
export interface Place {
  readonly object: Securable;
  readonly shape: Shape;
  /** The schema or catalog above; never the metastore. */
  readonly parent: Place | null;
  /** The catalog that it lies in, or else the object itself. */
  readonly top: Securable;
  /** The object's, which most checks then need not fetch. */
  readonly ownerId: number | null;
  /** Null for a place that was made for one question. */
  readonly keptIn: KeptPlaces | null;
  /** Where its grants start in `keptIn.grantMasks`, once `Holder` has packed them. */
  masksAt: number | undefined;
}

/** Some 40 MB. A name past these is looked up each time. */
const MOST_NAMES = 200_000;

/** The places that have been asked for since an object or a grant last changed. */
export class KeptPlaces {
  readonly containers = new Map<number, Place>();
  /** By full name. Of two kinds that share one, the first that was asked for. */
  readonly named = new Map<string, Place>();
  readonly grantMasks = new Block();
}

function keptPlaces(state: State): KeptPlaces {
  return (state.treeCache.places ??= new KeptPlaces());
}

function containerOf(state: State, object: Securable): Place | null {
  return object.id === METASTORE_ID || object.parentId === METASTORE_ID ? null : containerPlace(state, object.parentId);
}

export function placeOf(state: State, object: Securable): Place {
  return placeUnder(containerOf(state, object), object);
}

/** For the metastore, a catalog or a schema. The state keeps it for all that lies inside. */
function containerPlace(state: State, id: number): Place {
  const kept = keptPlaces(state);
  let place = kept.containers.get(id);
  if (!place) kept.containers.set(id, (place = newKeptPlace(state, state.securable(id))));
  return place;
}

/** Finds a place whoever asks, and keeps it for the next question. On behalf of a caller use `Viewer.findPlace`. */
export function placeNamed(state: State, { kind, name }: ObjectRef): Place | undefined {
  const kept = keptPlaces(state).named.get(name);
  if (kept && (kept.shape.kind === kind || kindsNamedBy(kind).includes(kept.object.kind))) return kept;
  return lookUpAndKeep(state, { kind, name });
}

function lookUpAndKeep(state: State, ref: ObjectRef): Place | undefined {
  const object = lookUp(state, ref);
  if (!object) return undefined;
  const { named } = keptPlaces(state);
  // The stored spelling, since the caller's text may be a slice that holds on to a whole script.
  const name = fullName(state, object);
  if (named.size >= MOST_NAMES || named.has(name)) return placeOf(state, object);
  const place = newKeptPlace(state, object);
  named.set(name, place);
  return place;
}

function newKeptPlace(state: State, object: Securable): Place {
  return placeUnder(containerOf(state, object), object, keptPlaces(state));
}

export function placeUnder(container: Place | null, object: Securable, keptIn: KeptPlaces | null = null): Place {
  const parent = container?.object.id === METASTORE_ID ? null : container;
  const top = parent?.top ?? object;
  return { object, shape: shapeOf(object, top), parent, top, ownerId: object.ownerId, keptIn, masksAt: undefined };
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
