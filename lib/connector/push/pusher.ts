import type { Job } from '@/lib/jobs';
import { LEASE_MS } from '@/lib/notifications/outbox';
import { LOCK_WAIT_MS } from '@/lib/store/db';
import type { Store } from '@/lib/store/store';
import { UpstreamClient } from '../client/client';
import type { UpstreamSettings } from '../settings';
import { claimNext } from './claims';
import { push } from './push';

const EVERY_MS = 1000;
/** A round starts on nothing new after this, so that a server with a long queue can still stop. */
const ROUND_MS = 5000;
/** Nothing is sent after this, which leaves time to record it before the lease ends. */
const DEADLINE_MS = LEASE_MS - LOCK_WAIT_MS;

/** Gives whether more may be due. */
async function pushRound(store: Store, settings: UpstreamSettings): Promise<boolean> {
  const expectedKey = await store.read(({ upstream }) => upstream?.key);
  if (!settings.write || expectedKey === undefined) return false;
  const started = Date.now();
  let client: UpstreamClient | undefined;
  const connect = async (): Promise<UpstreamClient> => {
    const signal = AbortSignal.timeout(Math.max(started + DEADLINE_MS - Date.now(), 0));
    return (client ??= await UpstreamClient.connect(settings, { expectedKey, signal }));
  };
  while (Date.now() - started < ROUND_MS) {
    const claim = await claimNext(store);
    if (!claim) return false;
    await push(store, connect, claim);
  }
  return true;
}

/** Sends all that is due, if writing is on. Any number of processes may do so at once. */
export async function pushAll(store: Store, settings: UpstreamSettings): Promise<void> {
  while (await pushRound(store, settings));
}

export function pushJobs(store: Store, settings: UpstreamSettings | undefined): Job[] {
  return settings?.write ? [{ everyMs: EVERY_MS, run: async () => void (await pushRound(store, settings)) }] : [];
}
