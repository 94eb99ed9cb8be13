import { expect, onTestFinished, test, vi } from 'vitest';
import { ANA } from '@/lib/access/testing';
import { setUpIfNew } from '@/lib/auth/set-up';
import { openTestStore } from '@/lib/store/testing';
import { dispatchersOf } from './dispatchers';
import { discardFailures, retryFailures } from './failures';
import { notify } from './notify';
import { claimNext, LEASE_MS, markFailed, RETRY_DELAYS_MS } from './outbox';
import { withPeers } from './testing';

const PATIENTLY = { timeout: 30_000 };

test('a failure is retried after longer and longer waits, given up, and sent when an admin retries it', async () => {
  const { register, tell, deliver, receiver, clock, failures, caller, queued } = await withPeers();
  receiver.answer = (response) => response.writeHead(500).end('Some words of the receiver');
  await tell({ webhooks: [(await register('desk')).id] });
  for (const [index, delay] of RETRY_DELAYS_MS.entries()) {
    await deliver();
    expect(await failures()).toMatchObject([{ state: 'waiting', attempts: index + 1, retryAt: clock.now + delay }]);
    clock.now += delay - 1;
    await deliver();
    expect(receiver.calls).toHaveLength(index + 1);
    clock.now += 1;
  }
  await deliver();
  clock.now *= 2;
  await deliver();
  const [failure] = await failures();
  expect(failure).toMatchObject({ state: 'given up', to: 'desk', error: 'The receiver answered with status 500.' });
  expect(receiver.calls).toHaveLength(9);

  receiver.answer = (response) => response.writeHead(204).end();
  await retryFailures(await caller(), { id: failure.id });
  await deliver();
  expect(receiver.calls).toHaveLength(10);
  expect(new Set(receiver.calls.map(({ headers }) => headers['webhook-id'])).size).toBe(1);
  expect(await queued()).toBe(0);
});

test('what a crashed server had claimed is sent when its lease ends, and not before', async () => {
  const { tell, deliver, smtp, clock, store, queued } = await withPeers();
  await tell({ users: [ANA] });
  await claimNext(store, 'mail');
  clock.now += LEASE_MS - 1;
  await deliver();
  expect(smtp.mails).toEqual([]);
  clock.now += 1;
  await deliver();
  expect(smtp.mails).toHaveLength(1);
  expect(await queued()).toBe(0);
});

test('neither a server whose lease has passed on, nor an admin, frees a row that is being sent', async () => {
  const { tell, clock, store, caller, failures } = await withPeers();
  await tell({ users: [ANA] });
  await markFailed(store, (await claimNext(store, 'mail'))!, 'First');
  clock.now += RETRY_DELAYS_MS[0];
  const stalled = (await claimNext(store, 'mail'))!;
  clock.now += LEASE_MS;
  await claimNext(store, 'mail');
  await markFailed(store, stalled, 'Late');
  await expect(retryFailures(await caller(), { id: stalled.id })).rejects.toMatchObject({ code: 'CONFLICT' });
  await retryFailures(await caller(), { id: 'all' });
  expect(await failures()).toMatchObject([{ state: 'sending', error: 'First' }]);
  expect(await claimNext(store, 'mail')).toBeNull();
});

test('two servers on one database send each message once', async () => {
  const { deliver, receiver, outlets } = await withPeers();
  const url = await outlets.vault.seal(receiver.url);
  const { store, reopen } = await openTestStore();
  await setUpIfNew(store, ANA);
  const titles = Array.from({ length: 30 }, (_, index) => `Message ${index}`);
  await store.transaction(async (tx) => {
    await tx.webhook.create({
      data: { id: 'desk', name: 'desk', format: 'generic', url, createdAt: 0, createdBy: ANA },
    });
    for (const title of titles)
      await notify(tx, { event: 'e', at: 0, title, body: '', path: '/' }, { webhooks: ['desk'] });
  });
  const other = await reopen();
  await Promise.all([deliver(store), deliver(other)]);
  expect(receiver.calls.map(({ body }) => JSON.parse(body).data.title).sort()).toEqual(titles.sort());
  expect(await store.db.outbox.count()).toBe(0);
});

test('a slow address holds up only itself, and stopping waits for it and starts no more', async () => {
  const { register, tell, receiver, store, outlets, queued } = await withPeers();
  const [slow, quick] = [await register('slow'), await register('quick')];
  const held: (() => void)[] = [];
  receiver.answer = (response, path) => (path === '/slow' ? held.push(() => response.end()) : response.end());
  for (let count = 0; count < 20; count++) await tell({ webhooks: [slow.id] });
  for (let count = 0; count < 3; count++) await tell({ webhooks: [quick.id] });

  const [, dispatcher] = dispatchersOf(store, outlets);
  onTestFinished(() => dispatcher.finish());
  await dispatcher.run();
  await vi.waitFor(async () => expect([await queued(), held.length]).toEqual([20, 1]), PATIENTLY);
  const finished = dispatcher.finish();
  held[0]();
  await finished;
  expect(await queued()).toBe(19);
});

test('a receiver or mail server that never answers is a failure, and discarding takes only failures', async () => {
  const { register, tell, deliver, receiver, outlets, failures, caller, queued } = await withPeers('', {
    onRcptTo() {},
  });
  receiver.answer = () => {};
  outlets.timeoutMs = 300;
  await tell({ users: [ANA], webhooks: [(await register('desk')).id] });
  await deliver();
  const found = await failures();
  expect(found.map(({ error }) => error)).toEqual([
    'The receiver did not answer in time.',
    'The mail server did not answer in time.',
  ]);
  await tell({ users: [ANA] });
  await discardFailures(await caller(), { id: found[0].id });
  expect(await failures()).toEqual([found[1]]);
  await discardFailures(await caller(), { id: 'all' });
  expect([await failures(), await queued()]).toEqual([[], 1]);
});
