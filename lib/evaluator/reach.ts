import { METASTORE_ID, type Securable } from './facts';
import { givenBy } from './holding';
import { ANY_WORKSPACE } from './identities';
import { memo } from './memo';
import { compareSiblings } from './order';
import { metastorePlace, placeOf, placeUnder, type Place } from './place';
import type { Privilege } from './privileges';
import { runsBody } from './requirements';
import { isOversight, OVERSIGHT_MASK, type Shape } from './shapes';
import type { Subject } from './subject';

/** Where a principal's grants and possessions lie. Nothing outside them needs a look. */
interface Footprint {
  /** By parent: the objects that it has a grant on or owns, and their containers. */
  readonly touched: Map<number, Set<Securable>>;
  /** The containers from which the privilege may come down. */
  readonly spreading: Set<number>;
}

function footprintOf(subject: Subject, privilege: Privilege): Footprint {
  const { context } = subject;
  const { state } = context;
  const touched = new Map<number, Set<Securable>>();
  const spreading = new Set<number>();
  const touch = (object: Securable): void => {
    if (object.id === METASTORE_ID) return;
    const siblings = memo(touched, object.parentId, () => new Set<Securable>());
    if (siblings.add(object).size === 1) touch(state.securable(object.parentId));
  };
  for (const identity of subject.holder(ANY_WORKSPACE).identities) {
    for (const grant of state.grantsTo.at(identity)) {
      const object = state.securable(grant.securableId);
      touch(object);
      if (!state.children.get(object.id)) continue;
      const place = placeOf(state, object);
      const passing = object.id === METASTORE_ID ? 0 : (place.shape.bits.get(privilege) ?? 0);
      if (givenBy(grant, place, context) & (isOversight(privilege) ? OVERSIGHT_MASK : passing))
        spreading.add(object.id);
    }
    for (const object of state.ownedBy.at(identity)) {
      touch(object);
      if (isOversight(privilege)) spreading.add(object.id);
    }
  }
  return { touched, spreading };
}

/** Every object that the privilege acts on and that the subject can use it on, in the order of the tree. */
export function reach(subject: Subject, privilege: Privilege): Securable[] {
  const { state } = subject.context;
  const { touched, spreading } = footprintOf(subject, privilege);
  const reached: Securable[] = [];

  const walk = (container: Place, inherits: boolean): void => {
    const { id, kind } = container.object;
    const spreads = inherits || spreading.has(id);
    const own = touched.get(id);
    // In a schema, all objects of one shape that the subject has no part in get the same answer.
    const sharedVerdicts = new Map<Shape, boolean>();
    for (const child of spreads ? state.childrenOf(id) : [...(own ?? [])].sort(compareSiblings)) {
      const place = placeUnder(container, child);
      const isAlike = kind === 'SCHEMA' && !own?.has(child) && !runsBody(child, privilege);
      if (isAlike ? memo(sharedVerdicts, place.shape, () => judge(place)) : judge(place)) reached.push(child);
      if (kind !== 'SCHEMA') walk(place, spreads);
    }
  };
  const judge = (place: Place): boolean => place.shape.actions.includes(privilege) && subject.canAt(privilege, place);

  const metastore = metastorePlace(state);
  if (judge(metastore)) reached.push(metastore.object);
  walk(metastore, false);
  return reached;
}
