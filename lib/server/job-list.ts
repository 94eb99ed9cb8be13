import { pushJobs } from '@/lib/connector/push/pusher';
import { syncJob } from '@/lib/connector/schedule';
import type { Job } from '@/lib/jobs';
import { dispatchersOf } from '@/lib/notifications/dispatchers';
import { sweep } from '@/lib/requests/sweep';
import type { Runtime } from './runtime';

const SWEEP_MS = 30_000;
const DISPATCH_MS = 2_000;

/** What every server does by itself. Each job makes sure through the database that its work is done only once. */
export function jobsOf({ store, outlets, upstream }: Runtime): Job[] {
  return [
    { everyMs: SWEEP_MS, run: () => sweep(store) },
    syncJob(store, upstream),
    ...pushJobs(store, upstream),
    ...dispatchersOf(store, outlets).map((dispatcher) => ({
      everyMs: DISPATCH_MS,
      run: () => dispatcher.run(),
      finish: () => dispatcher.finish(),
    })),
  ];
}
