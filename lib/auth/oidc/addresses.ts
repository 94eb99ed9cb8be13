// A first single sign-on finds its user by address, and an account admin can rename users. So that no admin can point
// someone's account at a mailbox of their own, an address counts only if the user never had another, or on the
// operator's word.
import { fail } from '@/lib/evaluator/errors';
import type { Principal } from '@/lib/evaluator/facts';
import { requirePrincipal } from '@/lib/evaluator/names';
import { write, type Caller } from '@/lib/gate/gate';
import type { Db } from '@/lib/store/db';
import { changeOf } from '@/lib/store/log/change-row';
import { recordIssue } from '../issuer';

export interface Confirmed {
  email: string;
  createdAs: string;
}

/** Oldest first. */
async function addressesOf(db: Db, { id }: Principal): Promise<string[]> {
  const changes = await db.change.findMany({
    where: { principalId: id, type: 'principal' },
    orderBy: [{ revisionId: 'asc' }, { position: 'asc' }],
  });
  return changes.flatMap((row) => (changeOf(row).after as Principal | null)?.name ?? []);
}

export async function isOwnAddress(db: Db, user: Principal): Promise<boolean> {
  if ((await addressesOf(db, user)).every((address) => address === user.name)) return true;
  return (await db.confirmedAddress.count({ where: { principalId: user.id, address: user.name } })) > 0;
}

export async function saveConfirmation(tx: Db, { id: principalId, name: address }: Principal): Promise<void> {
  await tx.confirmedAddress.upsert({ where: { principalId }, create: { principalId, address }, update: { address } });
}

/** For the operator alone. A dry run only says what each user was made as. */
export async function confirmAddresses(operator: Caller, emails: string[], dryRun = false): Promise<Confirmed[]> {
  const { result } = await write(
    operator,
    ({ before }) =>
      Promise.all(
        emails.map(async (email) => {
          const user = requirePrincipal(before, email);
          if (user.kind !== 'USER') fail('INVALID', `'${user.name}' is not a user, and only users sign in.`);
          const [createdAs = user.name] = await addressesOf(operator.store.db, user);
          return { user, createdAs };
        }),
      ),
    {
      dryRun,
      async alongside(tx, { result: found }) {
        for (const { user, createdAs } of found) {
          await saveConfirmation(tx, user);
          await recordIssue(tx, operator, 'operator', 'address confirmed', `${user.name}, made as ${createdAs}`);
        }
      },
    },
  );
  return result.map(({ user, createdAs }) => ({ email: user.name, createdAs }));
}
