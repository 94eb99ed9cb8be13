import { onTestFinished } from 'vitest';
import { ADMIN, metastoreAfter } from '@/lib/access/testing';
import { requirePrincipal } from '@/lib/evaluator/names';
import { createVault } from '@/lib/server/vault';
import { dispatchersOf } from '../dispatchers';
import { listFailures } from '../failures';
import type { WebhookFormat } from '../formats';
import { notify, type Audience, type Message } from '../notify';
import { SEND_TIMEOUT_MS, type Outlets } from '../outlets';
import { registerWebhook } from '../webhooks';
import { startMailServer, startReceiver } from './peers';

export const CONSOLE = 'https://grantline.example.com';
export const FROM = 'grantline@example.com';

/** A metastore whose messages go to a receiver and a mail server of the running test's own. */
export async function withPeers(script = '', smtpOptions?: Parameters<typeof startMailServer>[0]) {
  const metastore = await metastoreAfter(script);
  const { store, caller } = metastore;
  const [receiver, smtp] = await Promise.all([startReceiver(), startMailServer(smtpOptions)]);
  onTestFinished(() => [receiver, smtp].forEach((peer) => peer.close()));
  const outlets: Outlets = {
    url: CONSOLE,
    mail: { smtpUrl: smtp.url, from: FROM },
    allowPrivate: true,
    isDemo: false,
    timeoutMs: SEND_TIMEOUT_MS,
    vault: createVault('the secret of a test'),
    resolve: () => Promise.reject(new Error('No test looks up a name.')),
  };
  const tell = async ({ users = [], ...rest }: Audience & { users?: string[] }, words: Partial<Message> = {}) => {
    const people = await store.read((state) => users.map((name) => requirePrincipal(state, name)));
    const message = { event: 'request.created', at: store.now(), title: 'Hello', body: 'Why', path: '/requests/1' };
    await store.transaction((tx) => notify(tx, { ...message, ...words }, { people, ...rest }));
  };
  const deliver = async (from = store) => {
    await Promise.all(dispatchersOf(from, outlets).map((each) => each.run().then(() => each.idle())));
  };
  const register = async (name: string, format: WebhookFormat = 'generic', url = `${receiver.url}/${name}`) =>
    registerWebhook(await caller(), outlets, { name, format, url });
  const failures = async (as = ADMIN) => (await listFailures(await caller(as), {})).items;
  const queued = () => store.db.outbox.count();
  return { ...metastore, receiver, smtp, outlets, tell, deliver, register, failures, queued };
}
