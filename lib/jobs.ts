import { setTimeout } from 'node:timers/promises';
import { log } from './log';

export interface Job {
  everyMs: number;
  run(): Promise<void>;
  /** Waits for what its rounds have left running. */
  finish?(): Promise<void>;
}

/** Runs each job now and then again and again, never two rounds of one at once. Gives the function that stops them. */
export function startJobs(jobs: readonly Job[]): () => Promise<void> {
  const stopping = new AbortController();
  const { signal } = stopping;
  const loops = jobs.map(async (job) => {
    while (!signal.aborted) {
      // A failed round, as when the database is away, is made up for by the next.
      await job.run().catch((err: unknown) => log.error({ err }, 'A background job failed'));
      await setTimeout(job.everyMs, undefined, { signal }).catch(() => {});
    }
    await job.finish?.();
  });
  return async () => {
    stopping.abort();
    await Promise.all(loops);
  };
}
