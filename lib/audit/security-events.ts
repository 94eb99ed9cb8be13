import { z } from 'zod';
import { objectRef } from '@/lib/commands/schema';
import type { Door } from '@/lib/commands/metastore';
import { refusalToExportLog, refusalToReadSecurityEvents, seesRefusalText } from '@/lib/evaluator/auditing';
import { enforce, type Refusal } from '@/lib/evaluator/authority';
import { lookUpPrincipal } from '@/lib/evaluator/names';
import { timeField } from '@/lib/history/past';
import { newestFirst } from '@/lib/notifications/newest-first';
import { MAX_PAGE_SIZE, pageFields, pageSize } from '@/lib/paging';
import { question, timeCell } from '@/lib/questions/question';
import { EVENT_KINDS, type EventKind } from '@/lib/store/security-events';

export interface ListedEvent {
  id: number;
  at: number;
  event: EventKind;
  /** By the name at the time. Null for a stranger, and for the operator. */
  actor: string | null;
  door: Door;
  address: string | null;
  detail: string | null;
}

export interface SecurityEvents {
  items: ListedEvent[];
  next: string | null;
  /** Refused writes give their code alone, since their words could name what is hidden from the caller. */
  limited: boolean;
  refusalToExportLog: Refusal;
}

/** Newest first. A name finds whoever has it now, and whoever had it then. */
export const securityEventsQuestion = question({
  input: z.strictObject({
    event: z.enum(EVENT_KINDS).optional(),
    actor: objectRef.shape.name.optional(),
    from: timeField.optional(),
    /** The first instant that is left out. */
    before: timeField.optional(),
    ...pageFields,
  }),
  async run({ viewer, state, store }, { event, actor, from, before, ...page }): Promise<SecurityEvents> {
    enforce(refusalToReadSecurityEvents(viewer));
    const principalId = actor === undefined ? undefined : lookUpPrincipal(state, actor)?.id;
    const where = {
      kind: event,
      at: { gte: from, lt: before },
      ...(actor !== undefined && {
        OR: [{ principalName: { in: [actor, actor.toLowerCase()] } }, { principalId: principalId ?? 0 }],
      }),
    };
    const { items, next } = await newestFirst({ ...page, limit: Math.min(pageSize(page), MAX_PAGE_SIZE) }, (window) =>
      store.db.securityEvent.findMany({ ...window, where: { ...window.where, ...where } }),
    );
    const limited = !seesRefusalText(viewer);
    return {
      items: items.map(({ id, at, kind, principalName, door, address, detail }) => ({
        id,
        at: Number(at),
        event: kind as EventKind,
        actor: principalName,
        door: door as Door,
        address,
        detail: limited && kind === 'write refused' ? (/^[A-Z_]+/.exec(detail ?? '')?.[0] ?? null) : detail,
      })),
      next,
      limited,
      refusalToExportLog: refusalToExportLog(viewer),
    };
  },
  table: ({ items }) => ({
    columns: ['time', 'event', 'actor', 'door', 'address', 'detail'],
    rows: items.map(({ at, event, actor, door, address, detail }) => [
      timeCell(at),
      event,
      actor,
      door,
      address,
      detail,
    ]),
  }),
});
