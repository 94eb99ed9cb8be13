import type { Draft } from '@/lib/commands/draft';
import type { Grant } from '@/lib/evaluator/facts';
import { isPastItsEnd } from '@/lib/evaluator/holding';
import { awaitsFirstSync } from '@/lib/evaluator/mirror';
import type { Step } from '@/lib/evaluator/outbox';
import { saveIntent } from '@/lib/gate/intent';
import { OPEN } from '@/lib/gate/parts';
import type { Db } from '@/lib/store/db';
import type { Store } from '@/lib/store/store';

const BATCH = 400;

type Expired = Pick<Grant, 'id' | 'securableId' | 'requestId'>;

/** Each by its id, so that a standing grant or another request's is never touched. */
export async function endExpiredGrants(store: Store): Promise<void> {
  if (await store.read(awaitsFirstSync)) return;
  const now = store.now();
  for (let skip = 0; ;) {
    const expired = await store.db.grant.findMany({
      where: { expiresAt: { lte: now } },
      orderBy: [{ expiresAt: 'asc' }, { id: 'asc' }],
      skip,
      take: BATCH,
    });
    const fresh = await notUnderWay(store.db, expired);
    for (const requestId of new Set(fresh.map((grant) => grant.requestId)))
      await endGrants(
        store,
        requestId,
        fresh.filter((grant) => grant.requestId === requestId),
      );
    if (expired.length < BATCH) return;
    // A mirror keeps them until upstream drops them.
    if (await store.read((state) => state.upstream)) skip += BATCH;
  }
}

async function notUnderWay<Row extends Expired>(db: Db, grants: readonly Row[]): Promise<Row[]> {
  const parts = await db.intentPart.findMany({
    where: {
      ...OPEN,
      securableId: { in: grants.map(({ securableId }) => securableId) },
      grantId: { in: grants.map(({ id }) => id) },
      intent: { door: 'expiry' },
    },
  });
  return grants.filter(({ id }) => parts.every(({ grantId }) => grantId !== id));
}

function stepFor({ id, securableId, granteeId, privilege }: Grant): Step {
  return { action: 'revoke', securableId, principalId: granteeId, privilege, expiresAt: null, grantId: id };
}

async function endGrants(store: Store, requestId: string | null, expired: readonly Expired[]): Promise<void> {
  const author = {
    principalId: null,
    door: 'expiry',
    reason: 'The time was up',
    requestId: requestId ?? undefined,
  } as const;
  const plan = (draft: Draft): { draft: Draft; overdue: Grant[] } => {
    const ended = expired.flatMap(({ id, securableId }) =>
      draft.state.grantsOn(securableId).filter((grant) => grant.id === id && isPastItsEnd(grant, draft.now)),
    );
    if (draft.state.upstream) return { draft, overdue: ended };
    draft.remove('grant', ended);
    return { draft, overdue: [] };
  };
  await store.write(author, plan, {
    // Asked again, since another server may have seen to them meanwhile.
    alongside: async (tx, { result: { draft, overdue } }) =>
      overdue.length > 0 && saveIntent(tx, draft, author, (await notUnderWay(tx, overdue)).map(stepFor)),
  });
}
