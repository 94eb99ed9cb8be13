import { z } from 'zod';
import { storableText } from '@/lib/commands/details';
import { enforce } from '@/lib/evaluator/authority';
import { fail } from '@/lib/evaluator/errors';
import { refusalToRunReview } from '@/lib/evaluator/reviewing';
import type { Viewer } from '@/lib/evaluator/viewer';
import { read, write, type Caller } from '@/lib/gate/gate';
import type { Db } from '@/lib/store/db';
import { grantIdField } from './evidence';
import { findItems, refusalToDecide, updateItems } from './items';
import { findOpenReview, objectOf, reviewIdInput, type ReviewRow } from './review';
import { MAX_DECIDED_AT_ONCE, REVIEW_DECISIONS } from './statuses';
import { getReview, summarise, type Review } from './summary';
import { grantInWords } from './words';

export const decideInput = reviewIdInput.extend({
  grantIds: z.array(grantIdField).min(1).max(MAX_DECIDED_AT_ONCE),
  decision: z.enum(REVIEW_DECISIONS),
  note: storableText(2000).trim().optional(),
  /** Without it, an item that is already decided is a `CONFLICT`, so that nobody overrules another unawares. */
  replace: z.boolean().optional(),
});

/** These writes change no fact, so all their work is done in the transaction, where no other can come between. */
async function writeOn(
  caller: Caller,
  id: string,
  work: (viewer: Viewer, tx: Db, review: ReviewRow) => Promise<void>,
): Promise<void> {
  await write(caller, (draft) => draft.viewer(), {
    alongside: async (tx, { result: viewer }) => work(viewer, tx, await findOpenReview(viewer, tx, id)),
  });
}

/** All of them, or none. */
export async function decideItems(caller: Caller, input: z.output<typeof decideInput>): Promise<{ decided: number }> {
  const { id, decision, note, replace } = input;
  const grantIds = [...new Set(input.grantIds)];
  await writeOn(caller, id, async (viewer, tx, review) => {
    for (const item of await findItems(viewer, tx, review, grantIds)) {
      const { row, live } = item;
      const grantee = live?.grantee ?? { name: row.granteeName };
      const what = grantInWords({ ...objectOf(viewer.state, row), privilege: row.privilege, grantee });
      const refusal = refusalToDecide(viewer, item);
      if (refusal) fail(live && item.status !== 'waiting' ? 'PERMISSION_DENIED' : 'CONFLICT', `${what}: ${refusal}`);
      if (row.decision && !replace)
        fail('CONFLICT', `${what}: ${row.deciderName} has already decided to ${row.decision} it.`);
    }
    const data = { decision, deciderName: viewer.principal.name, decidedAt: viewer.context.now, note: note || null };
    await updateItems(tx, grantIds, { reviewId: id }, data);
  });
  return { decided: grantIds.length };
}

/** What is still pending stays so in the evidence. */
export async function closeReview(caller: Caller, { id }: z.output<typeof reviewIdInput>): Promise<Review> {
  await writeOn(caller, id, async (viewer, tx, review) => {
    enforce(refusalToRunReview(viewer));
    const gone: number[] = [];
    const { refusals } = await summarise(viewer, tx, review, ({ row, status }) => {
      if (status === 'gone') gone.push(row.grantId);
    });
    if (refusals.close) fail('CONFLICT', refusals.close);
    await updateItems(tx, gone, { reviewId: id }, { goneAtClose: true });
    await tx.review.update({ where: { id }, data: { closedAt: viewer.context.now, closedBy: viewer.principal.name } });
  });
  return read(caller, (reader) => getReview(reader, { id }));
}
