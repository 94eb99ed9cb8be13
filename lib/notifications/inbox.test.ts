import { expect, test } from 'vitest';
import { ANA, BOB } from '@/lib/access/testing';
import { listNotifications, markRead } from './inbox';
import { withPeers } from './testing';

test('each person pages through their own, newest first, and marks only their own read', async () => {
  const { tell, caller } = await withPeers();
  const [ana, bob] = [await caller(ANA), await caller(BOB)];
  await tell({ users: [BOB] }, { title: 'For Bob' });
  for (const title of ['One', 'Two', 'Three']) await tell({ users: [ANA] }, { title });

  const first = await listNotifications(ana, { limit: 2 });
  expect(first).toMatchObject({ total: 3, unread: 3, items: [{ title: 'Three' }, { title: 'Two' }] });
  await tell({ users: [ANA] }, { title: 'Four' });
  expect(await listNotifications(ana, { limit: 1, cursor: first.next! })).toMatchObject({
    items: [{ title: 'One' }],
    next: null,
  });

  const unread = async (who = ana) =>
    (await listNotifications(who, {})).items.flatMap(({ title, isRead }) => (isRead ? [] : title));
  const [three, two] = first.items;
  await markRead(bob, { id: three.id });
  await markRead(ana, { id: two.id });
  expect(await unread()).toEqual(['Four', 'Three', 'One']);
  await markRead(ana, { id: three.id, andOlder: true });
  expect([await unread(), await unread(bob)]).toEqual([['Four'], ['For Bob']]);
});
