import { runCommands } from '@/lib/commands/run';
import { requirePrincipal } from '@/lib/evaluator/names';
import { write, type Caller } from '@/lib/gate/gate';
import { createRequest } from '@/lib/requests/ask';
import { addComment } from '@/lib/requests/comments';
import { decideRequest } from '@/lib/requests/decide';
import { NO_POLICY } from '@/lib/requests/policy';
import type { Store } from '@/lib/store/store';
import { daysAfter, email } from './chapter';
import { ANALYST, DATA_OWNER } from './personas';

export async function callerNamed(store: Store, name: string): Promise<Caller> {
  return { store, principalId: await store.read((state) => requirePrincipal(state, name).id), door: 'console' };
}

/** A policy, some history, access that is about to end, and four requests that wait for the data owner. */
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

  const policy = { ...NO_POLICY, maxDays: 30 };
  await write(
    owner,
    (draft) => runCommands(draft, [{ type: 'setPolicy', object: { kind: 'SCHEMA', name: 'sales.raw' }, policy }]),
    {
      reason: 'Raw data is for looking into a problem, not for reports',
    },
  );
  await decideRequest(owner, 'approve', {
    id: await askToRead(
      ANALYST,
      'sales.raw.till_receipts',
      'To find out why Saturday’s takings were counted twice.',
      2,
    ),
  });

  // The engineers own this table, and the schema around it is the data owner's.
  const id = await askToRead(
    email('freya.lund'),
    'sales.raw.web_events',
    'To see where visitors leave the new checkout.',
    21,
  );
  const engineer = await callerNamed(store, email('diego.ramos'));
  await decideRequest(engineer, 'approve', { id });
  await addComment(engineer, { id, text: 'Fine for this table. Priya, letting Freya into the schema is up to you.' });
}
