import type { z } from 'zod';
import { decodeDetails, type Details } from '@/lib/commands/details';
import { objectRef } from '@/lib/commands/schema';
import { visibleDetails } from '@/lib/commands/visible-details';
import { healthOf, type BodyHealth } from '@/lib/evaluator/bodies';
import type { Caveat } from '@/lib/evaluator/caveats';
import type { Securable } from '@/lib/evaluator/facts';
import { caveatsOfMirrorIn } from '@/lib/evaluator/gaps';
import { refOf, type ObjectRef } from '@/lib/evaluator/names';
import { locationOver } from '@/lib/evaluator/paths';
import type { Viewer } from '@/lib/evaluator/viewer';
import type { Reader } from '@/lib/gate/gate';
import { refusalsOn, type Refusals } from './controls';

export const overviewInput = objectRef;

export interface Overview extends ObjectRef, BodyHealth {
  subtype: string | null;
  path: string | null;
  details: Details;
  /** The caller may not read its definition or its versions. */
  bodyWithheld: boolean;
  /** The location, credential, connection or provider that it rests on, where the caller sees that. */
  foundations: ObjectRef[];
  refusals: Refusals;
  /** On a mirror, why it or what it holds may not be as shown. */
  caveats: Caveat[];
}

function foundationsOf(viewer: Viewer, object: Securable): ObjectRef[] {
  const { state } = viewer;
  const links = state.linksFrom.at(object.id).filter(({ kind }) => kind === 'BUILT ON');
  const location = object.path === null ? undefined : locationOver(state, object.path);
  return [
    ...(location && location.id !== object.id ? [location] : []),
    ...links.map(({ toId }) => state.securable(toId)),
  ]
    .filter((foundation) => viewer.sees(foundation))
    .map((foundation) => refOf(state, foundation));
}

/** What one object is made of, and which of its controls the caller may use. */
export async function overviewOf(
  { viewer, state, store }: Reader,
  ref: z.infer<typeof overviewInput>,
): Promise<Overview> {
  const object = viewer.find(ref);
  return {
    ...refOf(state, object),
    ...healthOf(viewer, object),
    subtype: object.subtype,
    path: object.path,
    details: visibleDetails(viewer, object, decodeDetails(await store.readDetails([object.id]))),
    bodyWithheld: !viewer.seesBody(object),
    foundations: foundationsOf(viewer, object),
    refusals: refusalsOn(viewer, object),
    caveats: caveatsOfMirrorIn(state, object),
  };
}
