import { countOpenDrift } from '@/lib/connector/drift/list';
import { syncStateOf } from '@/lib/connector/lease';
import { countOpen } from '@/lib/connector/push/list';
import { resultOf, type SyncResult } from '@/lib/connector/result';
import { refusalToAdminister } from '@/lib/evaluator/authority';
import type { Reader } from '@/lib/gate/gate';
import { endingAccess, endingForServices, type Endings } from './ending';
import { firstSteps, type FirstSteps } from './first-steps';

/** What the home page shows at once. Reviews and findings grow with the metastore, so it asks for them apart. */
export interface Home {
  ending: Endings;
  endingForServices: Endings;
  drift: number;
  /** The parts of the outbox that are the caller's concern. */
  changes: { failed: number; waiting: number };
  /** For an account admin, when the last sync did not fully succeed. */
  failingSync: Pick<SyncResult, 'status' | 'finishedAt' | 'error'> | null;
  firstSteps: FirstSteps | null;
}

async function failingSync({ viewer, store }: Reader): Promise<Home['failingSync']> {
  const last = refusalToAdminister(viewer) ? null : resultOf(await syncStateOf(store.db));
  return last && last.status !== 'ok' ? { status: last.status, finishedAt: last.finishedAt, error: last.error } : null;
}

export async function homeOf(reader: Reader): Promise<Home> {
  const count = async (status: 'failed' | 'waiting'): Promise<number> =>
    reader.state.upstream ? countOpen(reader, status) : 0;
  return {
    ending: await endingAccess(reader),
    endingForServices: await endingForServices(reader),
    drift: await countOpenDrift(reader),
    changes: { failed: await count('failed'), waiting: await count('waiting') },
    failingSync: await failingSync(reader),
    firstSteps: await firstSteps(reader),
  };
}
