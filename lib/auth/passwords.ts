import type { Db } from '@/lib/store/db';

/** better-auth's `providerId` for a password. Any other is the issuer of an identity provider. */
export const PASSWORD_PROVIDER = 'credential';

/** better-auth knows users by e-mail. Ours is made from the id, so a re-created address inherits nothing. */
export function loginOf(principalId: number): string {
  return `${principalId}@principal.invalid`;
}

/** By password or through the identity provider. It stays true after offboarding. */
export async function hasEverSignedIn(db: Db, principalId: number): Promise<boolean> {
  return (await db.authUser.count({ where: { id: String(principalId) } })) > 0;
}

/** Writes the user that better-auth's sign-up would, unless it is there. */
export async function saveLogin(tx: Db, principalId: number, now: Date): Promise<void> {
  if (await hasEverSignedIn(tx, principalId)) return;
  const id = String(principalId);
  await tx.authUser.create({
    data: { id, name: id, email: loginOf(principalId), emailVerified: false, createdAt: now, updatedAt: now },
  });
}

/**
 * In our transaction, so that it is saved with the use of the link. The user's sessions end, and their link to an
 * identity provider stays.
 */
export async function savePasswordHash(tx: Db, principalId: number, password: string, now: Date): Promise<void> {
  const id = String(principalId);
  const account = { userId: id, providerId: PASSWORD_PROVIDER };
  await saveLogin(tx, principalId, now);
  await tx.authSession.deleteMany({ where: { userId: id } });
  await tx.authAccount.deleteMany({ where: account });
  await tx.authAccount.create({ data: { ...account, id, accountId: id, password, createdAt: now, updatedAt: now } });
}
