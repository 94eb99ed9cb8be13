import { z } from 'zod';
import { read, type Caller } from '@/lib/gate/gate';
import type { Page, PageRequest } from '@/lib/paging';
import { newestFirst } from './newest-first';
import type { Message } from './notify';

export interface InboxItem extends Message {
  id: number;
  isRead: boolean;
}

export interface Inbox extends Page<InboxItem> {
  unread: number;
}

/** It takes the caller and not a reader, so that no view as someone else can reach it. */
export function listNotifications(caller: Caller, request: PageRequest): Promise<Inbox> {
  const { principalId } = caller;
  return read(caller, async ({ store: { db } }) => {
    const { items, next } = await newestFirst(request, (window) =>
      db.notification.findMany({ ...window, where: { ...window.where, principalId } }),
    );
    return {
      total: await db.notification.count({ where: { principalId } }),
      unread: await db.notification.count({ where: { principalId, readAt: null } }),
      items: items.map(({ id, event, at, title, body, path, readAt }) => {
        return { id, event, at: Number(at), title, body, path, isRead: readAt !== null };
      }),
      next,
    };
  });
}

export const markReadInput = z.strictObject({
  id: z.int32(),
  /** For "all read", which must leave alone what has come since the list was shown. */
  andOlder: z.boolean().optional(),
});

export async function markRead(
  { store, principalId }: Caller,
  { id, andOlder }: z.output<typeof markReadInput>,
): Promise<void> {
  const where = { principalId, readAt: null, id: andOlder ? { lte: id } : id };
  await store.transaction((tx) => tx.notification.updateMany({ where, data: { readAt: store.now() } }));
}
