import { fail } from '@/lib/evaluator/errors';
import type { Db, OneTimeLinkRow } from '@/lib/store/db';
import type { Store } from '@/lib/store/store';
import { DAY } from '@/lib/time';
import { hashOf, newSecret } from './secrets';

/** `invite` sets a first password only; `reset` also replaces one. */
const KINDS = {
  setup: { path: '/setup', days: 1 },
  invite: { path: '/invite', days: 7 },
  reset: { path: '/invite', days: 7 },
};
export type LinkKind = keyof typeof KINDS;

export interface IssuedLink {
  /** To be put after the public address. It holds the secret, which is kept nowhere. */
  path: string;
  expiresAt: number;
}

/** Making a link is apart from saving it, so that it can be saved in the transaction that authorizes it. */
export function newLink(
  kind: LinkKind,
  now: number,
): IssuedLink & { save(tx: Db, parties?: Pick<OneTimeLinkRow, 'principalId' | 'issuerId'>): Promise<void> } {
  const secret = newSecret();
  const expiresAt = now + KINDS[kind].days * DAY;
  return {
    path: `${KINDS[kind].path}?token=${secret}`,
    expiresAt,
    async save(tx, parties) {
      // A new link for someone withdraws the last, which may have gone to the wrong place.
      if (parties) await tx.oneTimeLink.deleteMany({ where: { kind, principalId: parties.principalId } });
      await tx.oneTimeLink.create({ data: { hash: hashOf(secret), kind, expiresAt, ...parties } });
    },
  };
}

export function findLink(store: Store, secret: string, kinds: LinkKind[]): Promise<OneTimeLinkRow | null> {
  return store.db.oneTimeLink.findFirst({
    where: { hash: hashOf(secret), kind: { in: kinds }, expiresAt: { gt: store.now() } },
  });
}

/** Of several who use a link at once, the database lets one through. Its siblings are spent with it. */
export async function spendLink(tx: Db, { hash, principalId }: OneTimeLinkRow): Promise<void> {
  const { count } = await tx.oneTimeLink.deleteMany({ where: { hash } });
  if (count === 0) failSpent();
  await tx.oneTimeLink.deleteMany({ where: { principalId } });
}

export function failSpent(): never {
  return fail('UNAUTHENTICATED', 'This link has expired, has been used or was withdrawn. Ask for a new one.');
}
