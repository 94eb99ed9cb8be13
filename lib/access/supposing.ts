import type { Change } from '@/lib/evaluator/facts';
import { PastViewer } from '@/lib/evaluator/past-viewer';
import type { Viewer } from '@/lib/evaluator/viewer';

/** Runs `work` on what the state would be, as the caller may know it now. */
export function supposing<Result>(
  viewer: Viewer,
  changes: readonly Change[],
  work: (after: Viewer) => Result | Promise<Result>,
): Promise<Result> {
  return viewer.state.withFork((state) => {
    state.apply(changes);
    return work(new PastViewer({ ...viewer.context, state }, viewer));
  });
}
