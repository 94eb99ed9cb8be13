import { randomUUID } from 'node:crypto';
import { LOCK_WAIT_MS, type Prisma } from '@/lib/store/db';
import type { Store } from '@/lib/store/store';
import { MINUTE } from '@/lib/time';

export type Channel = 'mail' | 'webhook';
export type OutboxRow = Prisma.OutboxGetPayload<object>;

/** Outlasts a send and the wait for the database on both sides of it. */
export const LEASE_MS = 2 * LOCK_WAIT_MS + MINUTE;
/** The wait after each failed try. After the last, it is given up. */
export const RETRY_DELAYS_MS = [0.5, 2, 10, 30, 60, 180, 360, 720].map((minutes) => minutes * MINUTE);

/** Takes the row that is longest due. It falls due again when the lease ends, so a crash only delays it. */
export async function claimNext(store: Store, channel: Channel, except: string[] = []): Promise<OutboxRow | null> {
  for (;;) {
    const row = await store.db.outbox.findFirst({
      where: { channel, dueAt: { lte: store.now() }, address: { notIn: except } },
      orderBy: { dueAt: 'asc' },
    });
    if (!row) return null;
    const { id, dueAt, attempts, lease } = row;
    const claim = { lease: randomUUID(), dueAt: BigInt(store.now() + LEASE_MS) };
    const { count } = await store.transaction((tx) =>
      tx.outbox.updateMany({ where: { id, dueAt, attempts, lease }, data: claim }),
    );
    if (count > 0) return { ...row, ...claim };
  }
}

export async function markSent(store: Store, { id }: OutboxRow): Promise<void> {
  await store.transaction((tx) => tx.outbox.deleteMany({ where: { id } }));
}

/** Changes nothing once the lease has passed to another server. */
export async function markFailed(store: Store, { id, lease, attempts }: OutboxRow, lastError: string): Promise<void> {
  const delay = RETRY_DELAYS_MS[attempts];
  const dueAt = delay === undefined ? null : store.now() + delay;
  await store.transaction((tx) =>
    tx.outbox.updateMany({ where: { id, lease }, data: { attempts: attempts + 1, dueAt, lease: null, lastError } }),
  );
}
