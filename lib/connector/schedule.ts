import { METASTORE_ID } from '@/lib/evaluator/facts';
import type { Job } from '@/lib/jobs';
import { log } from '@/lib/log';
import type { Store } from '@/lib/store/store';
import { MINUTE } from '@/lib/time';
import { closeReverted } from './drift/decide';
import { isRunning, syncStateOf, type SyncState } from './lease';
import { setAwaited } from './mirror/awaited';
import { isWhollyStale, markWhollyStale } from './mirror/gaps';
import { resultOf } from './result';
import type { UpstreamSettings } from './settings';
import { sync } from './sync';

const POLL_MS = 1000;
const USUAL_MINUTES = 60;
const RETRY_MINUTES = 5;
/** A mirror that nobody syncs says so after this long, whatever the schedule. */
const MAX_AGE_MS = 25 * 60 * MINUTE;

export function everyMinutesOf(state: SyncState | null): number {
  return state?.everyMinutes ?? USUAL_MINUTES;
}

/** Counted from the end of the last, so that a long sync does not run back to back. Null with the schedule off. */
export function nextSyncAt(state: SyncState | null, now: number): number | null {
  const minutes = everyMinutesOf(state);
  const last = resultOf(state);
  if (state?.requested) return now;
  if (minutes === 0) return null;
  // The last one broke off, or there was none.
  if (!last || last.startedAt !== Number(state?.startedAt)) return now;
  return last.finishedAt + (last.status === 'failed' ? Math.min(minutes, RETRY_MINUTES) : minutes) * MINUTE;
}

/** Begins a sync when one is due or asked for. Without settings it only watches the mirror's age. */
export function syncJob(store: Store, settings: UpstreamSettings | undefined): Job {
  const stopping = new AbortController();
  let seenHead = 0;
  let running: Promise<void> | undefined;

  const syncNow = async (upstream: UpstreamSettings, due: SyncState | null): Promise<void> => {
    const result = await sync(store, upstream, { due, replace: due?.requested === 'replace', signal: stopping.signal });
    if (!result) return;
    const { status, error, objects, changes, drift } = result;
    log[status === 'ok' ? 'info' : 'warn']({ status, error, objects, changes, drift }, 'A sync ended');
  };

  return {
    everyMs: settings ? POLL_MS : MINUTE,
    async run() {
      const [state, now] = [await syncStateOf(store.db), store.now()];
      const head = await store.read(({ revision }) => revision);
      // Set-up may come after the start. Without settings only once, so that two servers that differ do not take turns.
      if (settings || seenHead === 0) await setAwaited(store, settings !== undefined);
      if (head !== seenHead) await closeReverted(store);
      seenHead = head;
      if (running || isRunning(state, now)) return;
      const syncedAt = Number(state?.syncedAt ?? now);
      if (
        now - syncedAt > MAX_AGE_MS &&
        !(await store.read(({ gapsAt }) => gapsAt.at(METASTORE_ID).some(isWhollyStale)))
      ) {
        await markWhollyStale(store, syncedAt, 'No sync has run for a day');
      }
      if (!settings || (nextSyncAt(state, now) ?? Infinity) > now || head === 0) return;
      running = syncNow(settings, state)
        .catch((err: unknown) => log.error({ err }, 'A sync failed'))
        .finally(() => (running = undefined));
    },
    async finish() {
      stopping.abort();
      await running;
    },
  };
}
