import { setImmediate } from 'node:timers/promises';
import { memo } from '@/lib/evaluator/memo';

type Read = (query: string, values: readonly string[]) => Promise<unknown>;

/**
 * Those who ask the same in one turn of the event loop share one query, which starts when the turn ends. Nobody joins a
 * query that has started, since it may have missed a revoke that was saved before they asked.
 */
export function sharingReads(read: Read): Read {
  const unstarted = new Map<string, Promise<unknown>>();
  return (query, values) => {
    const key = JSON.stringify([query, values]);
    return memo(unstarted, key, async () => {
      await setImmediate();
      unstarted.delete(key);
      return read(query, values);
    });
  };
}
