import { requirePrincipal } from '@/lib/evaluator/names';
import type { Caller } from '@/lib/gate/gate';
import { createRequest } from '@/lib/requests/ask';
import { decideRequest } from '@/lib/requests/decide';
import type { Store } from '@/lib/store/store';
import { daysAfter, email } from './chapter';
import { ANALYST, DATA_OWNER } from './personas';

export async function callerNamed(store: Store, name: string): Promise<Caller> {
  return { store, principalId: await store.read((state) => requirePrincipal(state, name).id), door: 'console' };
}

/** One approved, one denied, and three that wait for the data owner. */
export async function seedRequests(store: Store): Promise<void> {
  const askToRead = async (by: string, name: string, reason: string, days?: number): Promise<string> => {
    const until = days === undefined ? null : Date.parse(daysAfter(store.now(), days));
    const input = { kind: 'TABLE', name, privileges: ['SELECT'], reason, until };
    return (await createRequest(await callerNamed(store, by), input)).id;
  };
  const owner = await callerNamed(store, DATA_OWNER);

  await decideRequest(owner, 'approve', {
    id: await askToRead(email('omar.haddad'), 'sales.curated.products', 'To match adverts to what is in stock.', 60),
  });
  await decideRequest(owner, 'deny', {
    id: await askToRead(email('zoe.adler'), 'sales.curated.customers', 'For a map of where our customers live.'),
    reason: 'This table holds personal data. The stores table has cities and regions, which should do.',
  });
  await askToRead(ANALYST, 'sales.curated.order_lines', 'To see which products sell together this spring.', 30);
  await askToRead(email('grace.kim'), 'sales.curated.refunds', 'To reconcile refunds with the ledger each month.');
  await askToRead(email('nina.petrova'), 'sales.curated.customers', 'To try loyalty tier in the churn model.', 14);
}
