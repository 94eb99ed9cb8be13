import { fail } from '@/lib/evaluator/errors';
import { OPEN } from '@/lib/gate/parts';
import { log } from '@/lib/log';
import type { Store } from '@/lib/store/store';
import { UpstreamClient } from '../client/client';
import { mirrorAccess } from '../mirror/record-present';
import { readAccess } from '../present';
import type { UpstreamSettings } from '../settings';
import type { Observed } from './observed';
import { settle } from './settle';

const MAX_READS = 3;
/** Someone is waiting for the reply. */
const HAND_OVER_WAIT_MS = 10_000;

/** Reads upstream, records what has landed, and only then the rest as drift. */
export async function look(
  store: Store,
  client: UpstreamClient,
  wanted: Parameters<typeof readAccess>[2],
  unsentIntentId?: string,
): Promise<Observed> {
  for (let reads = 0; reads < MAX_READS; reads++) {
    const present = await readAccess(store, client, wanted);
    const { revisions } = await settle(store, { ...present.observed, unsentIntentId });
    if (await mirrorAccess(store, present, revisions)) return present.observed;
  }
  return fail('UNAVAILABLE', 'The object kept changing while it was being read.');
}

/** For a reading that someone waits for. */
export async function connectBriefly(store: Store, settings: UpstreamSettings): Promise<UpstreamClient> {
  const expectedKey = await store.read(({ upstream }) => upstream?.key);
  return UpstreamClient.connect(settings, { expectedKey, signal: AbortSignal.timeout(HAND_OVER_WAIT_MS) });
}

/**
 * Once the SQL for a timed grant is out, nothing tells it from the same grant by another hand. So what upstream
 * holds already is mirrored first, as standing, and the expiry leaves it alone.
 */
export async function lookBeforeHandOver(store: Store, settings: UpstreamSettings, intentId: string): Promise<void> {
  const where = { intentId, expiresAt: { not: null }, ...OPEN };
  const timed = await store.db.intentPart.groupBy({ by: ['securableId'], where });
  if (timed.length === 0) return;
  try {
    const client = await connectBriefly(store, settings);
    await look(store, client, { objectIds: timed.map(({ securableId }) => securableId), principalIds: [] }, intentId);
  } catch (err) {
    // The decision is saved, and must not seem to have failed.
    log.warn({ err }, 'Upstream could not be read before a timed grant was handed over');
  }
  // From now on it is Grantline's, even if it is cancelled or writing is turned on before a sync sees it.
  await store.transaction((tx) => tx.intentPart.updateMany({ where, data: { sent: true } }));
}
