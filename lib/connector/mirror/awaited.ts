import { METASTORE_ID } from '@/lib/evaluator/facts';
import { awaitsFirstSync } from '@/lib/evaluator/mirror';
import type { State } from '@/lib/evaluator/state/state';
import type { Store } from '@/lib/store/store';

/**
 * Records whether the settings name a metastore that no sync has read yet. While they do, every process refuses changes
 * and puts a caveat on every answer. A mirror stays one, whatever the settings.
 */
export async function setAwaited(store: Store, isAwaited: boolean): Promise<void> {
  const isDue = (state: State): boolean =>
    state.revision > 0 && !state.upstream && awaitsFirstSync(state) !== isAwaited;
  if (!(await store.read(isDue))) return;
  const reason = isAwaited ? 'The settings name a metastore to mirror' : 'The settings name no metastore any more';
  await store.write(
    { principalId: null, door: 'sync', reason },
    (draft) => {
      if (!isDue(draft.before)) return;
      if (isAwaited) draft.add('gap', { securableId: METASTORE_ID, part: 'OBJECT', cause: 'STALE', since: 0 });
      else draft.remove('gap', draft.state.gapsAt.at(METASTORE_ID));
    },
    { pastMirrorRule: 'sync' },
  );
}
