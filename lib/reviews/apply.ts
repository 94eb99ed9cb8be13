import { z } from 'zod';
import { detailFields, previewOf, requireImpact, type Preview } from '@/lib/access/preview';
import type { Draft } from '@/lib/commands/draft';
import { runCommand } from '@/lib/commands/run';
import { replyOf, type WriteReply } from '@/lib/gate/reply';
import { enforce } from '@/lib/evaluator/authority';
import { fail } from '@/lib/evaluator/errors';
import { inWords, refOf } from '@/lib/evaluator/names';
import type { Viewer } from '@/lib/evaluator/viewer';
import { read, refusing, write, type Caller } from '@/lib/gate/gate';
import { Pacer } from '@/lib/pacer';
import type { Db } from '@/lib/store/db';
import { isApplicable, updateItems, type LiveGrant } from './items';
import { findOpenReview, objectOf, reviewIdInput } from './review';
import { summarise } from './summary';
import { grantInWords } from './words';

const MAX_NAMED = 8;

export const applyInput = reviewIdInput.extend({
  dryRun: z.boolean().optional(),
  /** From a dry run's `impact`. `CONFLICT` if the impact differs by now. */
  digest: z.string().max(64).optional(),
  ...detailFields,
});

export interface Applied extends WriteReply {
  /** How many grants are revoked, which on a mirror is none yet. */
  changes: number;
  /** The first of them, in words. */
  grants: string[];
  /** Only from a dry run. */
  impact?: Preview;
}

/** Children before their containers and MANAGE last, so that no revoke takes away the right to make a later one. */
function inSafeOrder(inTreeOrder: readonly LiveGrant[]): LiveGrant[] {
  const isManage = ({ grant }: LiveGrant): number => Number(grant.privilege === 'MANAGE');
  const byObject = new Map(inTreeOrder.map(({ object }, index) => [object, index]));
  const rank = ({ object }: LiveGrant): number => byObject.get(object) as number;
  return inTreeOrder.toSorted((a, b) => rank(b) - rank(a) || isManage(a) - isManage(b));
}

async function revokesFor(viewer: Viewer, db: Db, id: string): Promise<LiveGrant[]> {
  const revokes: LiveGrant[] = [];
  const { refusals, counts } = await summarise(viewer, db, await findOpenReview(viewer, db, id), (item) => {
    if (item.live && isApplicable(viewer, item)) revokes.push(item.live);
  });
  if (counts.revoking === 0) fail('CONFLICT', 'No revoke is waiting to be applied.');
  enforce(refusals.apply);
  return inSafeOrder(revokes);
}

/** Makes the decided revokes on the objects that the caller manages, in one revision. */
export async function applyRevokes(caller: Caller, input: z.output<typeof applyInput>): Promise<Applied> {
  const { id, dryRun, digest } = input;
  const { db } = caller.store;
  const plan = async (draft: Draft): Promise<{ grantIds: number[] } & Pick<Applied, 'grants' | 'impact'>> => {
    const revokes = await revokesFor(draft.viewer(), db, id);
    const pacer = new Pacer();
    for (const { object, grant } of revokes) {
      await runCommand(draft, { type: 'removeGrant', object: refOf(draft.state, object), grantId: grant.id });
      await pacer.pause();
    }
    if (digest !== undefined) await requireImpact(draft, digest);
    return {
      grantIds: revokes.map(({ grant }) => grant.id),
      grants: revokes
        .slice(0, MAX_NAMED)
        .map(({ object, grant, grantee }) =>
          grantInWords({ ...refOf(draft.state, object), privilege: grant.privilege, grantee }),
        ),
      impact: dryRun ? await previewOf(draft, input) : undefined,
    };
  };
  const scope = await read(caller, async ({ viewer, state }) =>
    objectOf(state, await findOpenReview(viewer, db, id)),
  ).catch(dryRun ? undefined : refusing(caller));
  const written = await write(caller, plan, {
    dryRun,
    reviewId: id,
    reason: `Revoked in the review of ${inWords(scope)} (${id})`,
    async alongside(tx, { revision, waiting, result: { grantIds } }) {
      const revokedIn = waiting ? null : revision;
      // A decision takes no revision, so one made on another server since the plan would go unnoticed.
      const marked = await updateItems(tx, grantIds, { reviewId: id, decision: 'revoke' }, { revokedIn });
      if (marked < grantIds.length) fail('CONFLICT', 'A decision has just been changed, and nothing was saved.');
    },
  });
  const { grants, impact } = written.result;
  return { ...(await replyOf(caller, written)), grants, impact };
}
