import type { Db } from './db';

/** When answers next change without a revision. Infinity if no grant has an end to come. */
export async function nextEndOfAGrant(db: Db, now: number): Promise<number> {
  const next = await db.grant.findFirst({ where: { expiresAt: { gt: now } }, orderBy: { expiresAt: 'asc' } });
  return Number(next?.expiresAt ?? Infinity);
}
