import { randomUUID } from 'node:crypto';
import { fail } from '@/lib/evaluator/errors';
import type { Db, Prisma } from '@/lib/store/db';
import type { Store } from '@/lib/store/store';
import type { Progress, SyncResult } from './result';

export type SyncState = Prisma.SyncStateGetPayload<object>;

const ROW = { id: 1 };
/** How long after its last sign of life a sync is taken to have crashed. */
export const LEASE_MS = 30_000;

export async function syncStateOf(db: Db): Promise<SyncState | null> {
  return db.syncState.findUnique({ where: ROW });
}

/** When the last sync that succeeded began; 0 if there was none. */
export async function lastReadOf(store: Store): Promise<number> {
  return Number((await syncStateOf(store.db))?.syncedAt ?? 0);
}

export function isRunning(state: SyncState | null, now: number): boolean {
  return Number(state?.leaseUntil ?? 0) > now;
}

/** Gives whether the row met `where`. */
export function editSyncState(
  store: Store,
  data: Prisma.SyncStateUpdateManyMutationInput,
  where: Prisma.SyncStateWhereInput = {},
): Promise<boolean> {
  return store.transaction(async (tx) => {
    await tx.$executeRaw`INSERT INTO "SyncState" ("id") VALUES (1) ON CONFLICT DO NOTHING`;
    return (await tx.syncState.updateMany({ where: { ...ROW, ...where }, data })).count === 1;
  });
}

/** The right to sync, which one process holds at a time. */
export class Lease {
  private constructor(
    private readonly store: Store,
    private readonly claim: string,
    readonly startedAt: number,
  ) {}

  /** Null when another process holds it, or has begun a sync since `found` was read. */
  static async take(store: Store, found: SyncState | null): Promise<Lease | null> {
    const [lease, now] = [randomUUID(), store.now()];
    const isTaken = await editSyncState(
      store,
      { lease, leaseUntil: now + LEASE_MS, startedAt: now, requested: null, progress: null },
      { startedAt: found?.startedAt ?? null, OR: [{ leaseUntil: null }, { leaseUntil: { lte: now } }] },
    );
    return isTaken ? new Lease(store, lease, now) : null;
  }

  /** Fails if another process has taken over, which undoes the transaction that it is called in. */
  async renew(tx: Db, progress: Progress, more: { syncedAt?: number } = {}): Promise<void> {
    const data = { leaseUntil: this.store.now() + LEASE_MS, progress: JSON.stringify(progress), ...more };
    const { count } = await tx.syncState.updateMany({ where: { ...ROW, lease: this.claim }, data });
    if (count === 0) fail('CONFLICT', 'This sync stalled, and another has taken over.');
  }

  /** False if another process had taken over. */
  release(result: SyncResult | null): Promise<boolean> {
    const ending = result ? { result: JSON.stringify(result) } : {};
    return editSyncState(
      this.store,
      { lease: null, leaseUntil: null, progress: null, ...ending },
      { lease: this.claim },
    );
  }
}
