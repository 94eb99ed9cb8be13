import { faultOfSource } from '@/lib/evaluator/bodies';
import type { Securable } from '@/lib/evaluator/facts';
import { faultOfAsset } from '@/lib/evaluator/sharing';
import type { Viewer } from '@/lib/evaluator/viewer';
import type { Edge } from './edges';

/** Why no data flows along an edge, in the words that the viewer may hear; null if it does. */
export function faultOf(viewer: Viewer, { from, to, source }: Edge): string | null {
  if (source) return faultOfSource(viewer, source);
  return faultOfAsset(viewer.context, to.object as Securable, from.object as Securable, from.name);
}
