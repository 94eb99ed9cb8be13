import type { ObjectRef } from '@/lib/evaluator/names';
import type { UpstreamClient } from '../client/client';
import { attempt, isUpstreamError, type UpstreamError } from '../client/errors';
import type { Failure, Problem } from './reading';

const MAX_PROBLEMS = 20;

/** The calls of one sync, of which some may fail without ending it. */
export class Calls {
  /** The first few. */
  readonly problems: Problem[] = [];
  failed = 0;

  constructor(readonly client: UpstreamClient) {}

  /** A credential that has stopped working ends the sync, since nothing more can be read. */
  async attempt<Result>(call: Promise<Result>): Promise<Result | UpstreamError> {
    const result = await attempt(call);
    if (isUpstreamError(result) && result.upstreamStatus === 401) throw result;
    return result;
  }

  /** Gives the cause of the gap that the error leaves. */
  note(object: ObjectRef | null, { upstreamStatus, message }: UpstreamError): Failure {
    const isRefusal = upstreamStatus === 403;
    if (!isRefusal) this.failed++;
    if ((isRefusal ? this.problems.length : this.failed - 1) < MAX_PROBLEMS) this.problems.push({ object, message });
    return isRefusal ? 'INCOMPLETE' : 'STALE';
  }

  /** Only a few at a time, so that a million items do not become a million waiting promises. */
  async forEach<Item>(items: readonly Item[], work: (item: Item) => Promise<void>): Promise<void> {
    const queue = items.values();
    const worker = async (): Promise<void> => {
      for (const item of queue) await work(item);
    };
    await Promise.all(Array.from({ length: Math.min(items.length, this.client.settings.parallel) }, worker));
  }
}
