import type { Step } from '@/lib/evaluator/outbox';
import type { Db, Prisma } from '@/lib/store/db';

export type IntentRow = Prisma.IntentGetPayload<object>;
export type PartRow = Prisma.IntentPartGetPayload<object>;

export const PART_STATUSES = ['waiting', 'failed', 'done', 'cancelled'] as const;
export type PartStatus = (typeof PART_STATUSES)[number];

/** For a query: the parts that may yet land. */
export const OPEN = { status: { in: ['waiting', 'failed'] } };

/** For a query: Grantline itself may have made the change, and not only handed over its SQL. */
export const PUSHED = { sent: true, leasedUntil: { not: null } };

export function isPushed({ sent, leasedUntil }: PartRow): boolean {
  return sent && leasedUntil !== null;
}

export function stepOf({ action, securableId, principalId, privilege, expiresAt, grantId }: PartRow): Step {
  const end = expiresAt === null ? null : Number(expiresAt);
  return { action: action as Step['action'], securableId, principalId, privilege, expiresAt: end, grantId };
}

/** Gives how many were still open. */
export async function cancelParts(
  tx: Db,
  where: Prisma.IntentPartWhereInput,
  note: string,
  now: number,
): Promise<number> {
  const data = { status: 'cancelled', note, closedAt: now, dueAt: null };
  return (await tx.intentPart.updateMany({ where: { AND: [where, OPEN] }, data })).count;
}
