import type { State } from '@/lib/evaluator/state/state';
import type { Reader } from '@/lib/gate/gate';
import { log } from '@/lib/log';
import type { Seen } from '../crawl/reading';
import { AccessWriter } from '../mirror/access';
import { readAccess } from '../present';
import { upstreamSettings } from '../settings';
import { connectBriefly } from './look';
import { afterSteps } from './steps';

async function readObjects({ store, state }: Reader, wanted: ReadonlySet<number>): Promise<Map<number, Seen>> {
  const settings = upstreamSettings(process.env);
  if (!settings) return new Map();
  const objectIds = [...wanted].filter((id) => state.securables.get(id));
  try {
    return (await readAccess(store, await connectBriefly(store, settings), { objectIds, principalIds: [] })).objects;
  } catch (err) {
    log.warn({ err }, 'Upstream could not be read before a revoke was handed over');
    return new Map();
  }
}

/** Runs `work` on a state, which nothing saves, with the grants that upstream has now on those objects that it read in full. */
export async function withPresentGrants<Result>(
  reader: Reader,
  objectIds: ReadonlySet<number>,
  work: (state: State, readIds: ReadonlySet<number>) => Promise<Result>,
): Promise<Result> {
  const read = [...(await readObjects(reader, objectIds))].filter(
    ([id, { grantsAreWhole }]) => objectIds.has(id) && grantsAreWhole,
  );
  return afterSteps(reader.state, [], (draft) => {
    const access = new AccessWriter(draft);
    for (const [id, seen] of read) access.setGrants(draft.state.securable(id), seen);
    return work(draft.state, new Set(read.map(([id]) => id)));
  });
}
