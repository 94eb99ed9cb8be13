import { z } from 'zod';
import { seesQueuedText } from '@/lib/evaluator/delivery';
import { fail } from '@/lib/evaluator/errors';
import type { Caller } from '@/lib/gate/gate';
import type { Page, PageRequest } from '@/lib/paging';
import { readAsAdmin, writeAsAdmin } from './as-admin';
import { newestFirst } from './newest-first';
import type { Message } from './notify';
import type { Channel } from './outbox';

const FAILED = { attempts: { gt: 0 } };

export interface FailedDelivery {
  id: number;
  createdAt: number;
  channel: Channel;
  /** An e-mail address, or a webhook's name. */
  to: string;
  event: string;
  /** Null for an admin from whom any object may be hidden. */
  title: string | null;
  attempts: number;
  error: string;
  state: 'waiting' | 'sending' | 'given up';
  /** While it is waiting, when it is tried next. */
  retryAt: number | null;
}

export function listFailures(caller: Caller, request: PageRequest): Promise<Page<FailedDelivery>> {
  return readAsAdmin(caller, async ({ viewer, store: { db } }) => {
    const page = await newestFirst(request, (window) =>
      db.outbox.findMany({ ...window, where: { ...window.where, ...FAILED } }),
    );
    const names = new Map((await db.webhook.findMany()).map(({ id, name }) => [id, name]));
    const showsText = seesQueuedText(viewer);
    const items = page.items.map(({ id, createdAt, channel, address, attempts, dueAt, ...row }): FailedDelivery => {
      const { event, title } = JSON.parse(row.message) as Message;
      const state = dueAt === null ? 'given up' : row.lease === null ? 'waiting' : 'sending';
      return {
        id,
        createdAt: Number(createdAt),
        channel: channel as Channel,
        to: channel === 'mail' ? address : (names.get(address) ?? 'A removed webhook'),
        event,
        title: showsText ? title : null,
        attempts,
        error: row.lastError ?? '',
        state,
        retryAt: state === 'waiting' ? Number(dueAt) : null,
      };
    });
    return { total: await db.outbox.count({ where: FAILED }), items, next: page.next };
  });
}

export const failuresInput = z.strictObject({ id: z.union([z.int32(), z.literal('all')]) });
type Which = z.output<typeof failuresInput>;

/** One more try, now. What is being sent is left to its server, or two could send it. */
export function retryFailures(caller: Caller, { id }: Which): Promise<void> {
  return writeAsAdmin(caller, async (tx) => {
    const where = { ...FAILED, lease: null, ...(id !== 'all' && { id }) };
    const { count } = await tx.outbox.updateMany({ where, data: { dueAt: caller.store.now() } });
    if (count === 0 && id !== 'all') fail('CONFLICT', 'That message is being sent, or is no longer queued.');
  });
}

export function discardFailures(caller: Caller, { id }: Which): Promise<void> {
  return writeAsAdmin(caller, (tx) => tx.outbox.deleteMany({ where: { ...FAILED, ...(id !== 'all' && { id }) } }));
}
