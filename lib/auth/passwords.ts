import type { Db } from '@/lib/store/db';

/** better-auth knows users by e-mail. Ours is made from the id, so a re-created address inherits nothing. */
export function loginOf(principalId: number): string {
  return `${principalId}@principal.invalid`;
}

/** Also whether they have ever signed in, since setting a password does that. */
export async function hasPassword(db: Db, principalId: number): Promise<boolean> {
  return (await db.authUser.count({ where: { id: String(principalId) } })) > 0;
}

/**
 * Writes the rows that better-auth's sign-up would, but in our transaction, so that they are saved with the use of
 * the link. The user's sessions go with the old row.
 */
export async function savePasswordHash(tx: Db, principalId: number, password: string, now: Date): Promise<void> {
  const id = String(principalId);
  const times = { createdAt: now, updatedAt: now };
  await tx.authUser.deleteMany({ where: { id } });
  await tx.authUser.create({ data: { id, name: id, email: loginOf(principalId), emailVerified: false, ...times } });
  await tx.authAccount.create({
    data: { id, userId: id, accountId: id, providerId: 'credential', password, ...times },
  });
}
