import { read } from '@/lib/gate/gate';
import { decideItems } from '@/lib/reviews/decide';
import { reviewItemsQuestion } from '@/lib/reviews/evidence';
import { startReview } from '@/lib/reviews/start';
import type { ReviewDecision } from '@/lib/reviews/statuses';
import type { Store } from '@/lib/store/store';
import { daysAfter, email } from './chapter';
import { ADMIN, DATA_OWNER } from './personas';
import { callerNamed } from './requests';

/** An open review of the curated sales data, in which the data owner has made a start. No revoke is applied yet. */
export async function seedReview(store: Store): Promise<void> {
  const due = Date.parse(daysAfter(store.now(), 10));
  const { id } = await startReview(await callerNamed(store, ADMIN), { kind: 'SCHEMA', name: 'sales.curated', due });
  const owner = await callerNamed(store, DATA_OWNER);
  const decide = async (filter: string, decision: ReviewDecision, note: string): Promise<void> => {
    const { items } = await read(owner, (reader) => reviewItemsQuestion.run(reader, { id, show: 'mine', filter }));
    await decideItems(owner, { id, grantIds: items.map(({ grantId }) => grantId), decision, note });
  };
  await decide('data_engineers', 'keep', 'They load these tables every night.');
  await decide('ml_engineers', 'revoke', 'The models read the feature tables now.');
  await decide(email('felix.baum'), 'revoke', 'The migration is finished.');
}
