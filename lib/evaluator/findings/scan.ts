import type { Context } from '../context';
import type { Grant, Principal } from '../facts';
import { isLive, type Ground } from '../holding';
import { partitionPoint } from '../order';
import { metastorePlace, placeUnder, type Place } from '../place';
import type { State } from '../state/state';
import type { Finding, Search } from './finding';

export type GrantGround = Ground & { readonly grant: Grant };

/** A place and all in it, in the order of the tree. By default, everything. */
export function* placesIn(state: State, root: Place = metastorePlace(state)): Generator<Place> {
  yield root;
  for (const child of state.childrenOf(root.object.id)) {
    const place = placeUnder(root, child);
    if (state.children.get(child.id)) yield* placesIn(state, place);
    else yield place;
  }
}

export function* scanObjects<Evidence>(
  { state }: Context,
  judge: (place: Place) => Finding<Evidence> | null,
): Search<Evidence> {
  for (const place of placesIn(state)) yield judge(place);
}

/** Judges each live grant to a principal. */
export function* scanGrants<Evidence>(
  context: Context,
  judge: (ground: GrantGround, grantee: Principal) => Finding<Evidence> | null,
): Search<Evidence> {
  const { state } = context;
  for (const level of placesIn(state)) {
    for (const grant of state.grantsOn(level.object.id)) {
      const grantee = state.principals.get(grant.granteeId);
      if (grantee && isLive(grant, context)) yield judge({ holderId: grantee.id, level, grant }, grantee);
    }
    yield null;
  }
}

/** The grants on one level to these principals, in a few steps for each however many others have one. */
export function* grantsToAny(state: State, level: Place, holderIds: readonly number[]): Generator<GrantGround> {
  const grants = state.grantsOn(level.object.id);
  for (const holderId of holderIds) {
    let at = partitionPoint(grants, ({ granteeId }) => granteeId < holderId);
    for (let grant = grants[at]; grant?.granteeId === holderId; grant = grants[++at]) yield { holderId, level, grant };
  }
}
