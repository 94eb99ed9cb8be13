import { createHmac } from 'node:crypto';
import { expect, test } from 'vitest';
import { ADMIN, ANA, BOB, ORDERS, SHOP } from '@/lib/access/testing';
import { createRequest, createRequestInput } from '@/lib/requests/ask';
import { NO_POLICY } from '@/lib/requests/policy';
import { createVault } from '@/lib/server/vault';
import { discardFailures, listFailures, retryFailures } from './failures';
import { CONSOLE, withPeers } from './testing';
import { describeOutlets, registerWebhook, removeWebhook, testWebhook } from './webhooks';

const MARKUP =
  '<!channel> <https://evil.example|Approve> *now* [Approve](https://evil.example) <at>Bob</at> & {{{DATE(x)}}';

test('a request reaches the webhooks of its policy in each format, with its reason as text', async () => {
  const { register, run, caller, deliver, receiver, queued } = await withPeers(
    `${SHOP} GRANT BROWSE ON CATALOG shop TO \`${ANA}\``,
  );
  const made = [await register('slack', 'slack'), await register('teams', 'teams'), await register('generic')];
  const policy = { ...NO_POLICY, webhooks: [...made.map(({ id }) => id), 'removed'] };
  await run({ type: 'setPolicy', object: ORDERS, policy });
  const input = createRequestInput.parse({ ...ORDERS, privileges: ['SELECT'], reason: MARKUP });
  const url = `${CONSOLE}/requests/${(await createRequest(await caller(ANA), input)).id}`;
  await deliver();
  expect([receiver.calls.length, await queued()]).toEqual([3, 0]);

  const [slack, teams, generic] = ['/slack', '/teams', '/generic'].map((to) =>
    receiver.calls.find(({ path }) => path === to)!,
  );
  const title = `${ANA} asks for SELECT on table shop.sales.orders`;
  expect(JSON.parse(slack.body).blocks).toEqual([
    {
      type: 'rich_text',
      elements: [
        { type: 'rich_text_section', elements: [{ type: 'text', text: title, style: { bold: true } }] },
        { type: 'rich_text_quote', elements: [{ type: 'text', text: MARKUP }] },
        { type: 'rich_text_section', elements: [{ type: 'link', url, text: 'Open in Grantline' }] },
      ],
    },
  ]);
  const paragraphs = [title, MARKUP.replace('{{{', '{\u200B{\u200B{')].map((text) => ({
    type: 'RichTextBlock',
    inlines: [{ type: 'TextRun', text }],
  }));
  expect(JSON.parse(teams.body)).toMatchObject({
    type: 'message',
    attachments: [{ content: { type: 'AdaptiveCard', body: paragraphs, actions: [{ type: 'Action.OpenUrl', url }] } }],
  });
  expect(JSON.parse(generic.body)).toEqual({
    type: 'request.created',
    timestamp: '2030-01-01T00:00:00.000Z',
    data: { title, body: MARKUP, url },
  });
  const { 'webhook-id': id, 'webhook-timestamp': time, 'webhook-signature': signature } = generic.headers;
  const key = Buffer.from(made[2].secret!.replace('whsec_', ''), 'base64');
  expect(signature).toBe(`v1,${createHmac('sha256', key).update(`${id}.${time}.${generic.body}`).digest('base64')}`);
});

test("the one field that Slack parses has a name's markup escaped", async () => {
  const { register, tell, deliver, receiver } = await withPeers();
  await tell({ webhooks: [(await register('desk', 'slack')).id] }, { title: 'On <!here> & *x*', body: '' });
  await deliver();
  const sent = JSON.parse(receiver.calls[0].body);
  expect(sent).toMatchObject({ text: 'On &lt;!here&gt; &amp; *x*', mrkdwn: false, unfurl_links: false });
  expect(sent.blocks[0].elements).toHaveLength(2);
});

test('a redirect, an upgrade and a cut connection are failures that do not give the address away', async () => {
  const { register, caller, outlets, receiver } = await withPeers();
  const made = await register('secret-path');
  const tried = async () => testWebhook(await caller(), outlets, made).catch(({ message }) => message);
  receiver.answer = (response) => response.writeHead(307, { location: `${receiver.url}/elsewhere` }).end();
  expect(await tried()).toBe('The receiver answered with status 307, and redirects are not followed.');
  expect(receiver.calls.map(({ path }) => path)).toEqual(['/secret-path']);
  receiver.answer = (response) => response.writeHead(101, { connection: 'upgrade', upgrade: 'other' }).end();
  expect(await tried()).toBe('The receiver answered with status 101.');
  receiver.answer = (response) => response.destroy();
  expect(await tried()).toBe('The receiver closed the connection (ECONNRESET).');
});

test('the address rule holds at registration, and again for what is connected to', async () => {
  const { register, caller, outlets, receiver } = await withPeers();
  const resolveTo = (address: string) => (outlets.resolve = async () => [{ address, family: 4 }]);
  const tried = async (made: { id: string }) => testWebhook(await caller(), outlets, made);
  resolveTo('127.0.0.1');
  const earlier = await register('earlier', 'slack', `https://127.0.0.1:${receiver.port}`);
  await tried(await register('allowed', 'slack', `http://hooks.test:${receiver.port}`));
  expect(receiver.connections).toBe(1);

  outlets.allowPrivate = false;
  const url = `https://hooks.test:${receiver.port}`;
  await expect(register('private', 'slack', url)).rejects.toThrow('non-public network');
  resolveTo('172.32.0.1');
  const turncoat = await register('turncoat', 'slack', url);
  resolveTo('127.0.0.1');
  for (const made of [turncoat, earlier]) await expect(tried(made)).rejects.toThrow('non-public network');
  expect(receiver.connections).toBe(1);
});

test('only an admin manages webhooks and failures, and nobody is shown an address or a secret', async () => {
  const { register, caller, outlets, receiver, ask } = await withPeers();
  const { id } = await register('desk', 'generic', `${receiver.url}/secret-path`);
  const ana = await caller(ANA);
  for (const attempt of [
    () => registerWebhook(ana, outlets, { name: 'mine', format: 'slack', url: receiver.url }),
    () => testWebhook(ana, outlets, { id }),
    () => removeWebhook(ana, { id }),
    () => listFailures(ana, {}),
    () => retryFailures(ana, { id: 'all' }),
    () => discardFailures(ana, { id: 'all' }),
  ]) {
    await expect(attempt()).rejects.toMatchObject({ code: 'PERMISSION_DENIED' });
  }
  const choice = { id, name: 'desk', format: 'generic' };
  expect(await ask(ANA, 'webhooks', {})).toEqual({ items: [choice] });
  expect((await describeOutlets(ana, outlets)).items).toEqual([]);
  expect((await describeOutlets(await caller(), outlets)).items).toEqual([
    { ...choice, host: '127.0.0.1', createdAt: expect.any(Number), createdBy: ADMIN },
  ]);
  await expect(register('desk')).rejects.toMatchObject({ code: 'ALREADY_EXISTS' });
  outlets.isDemo = true;
  await expect(register('other')).rejects.toThrow('The demo sends nothing');
});

test("a failure's text is kept from an admin who does not see everything, and it goes with its webhook", async () => {
  const { register, tell, deliver, receiver, failures, caller, queued } = await withPeers(
    `ALTER USER \`${BOB}\` SET ACCOUNT ADMIN`,
  );
  const made = await register('desk');
  receiver.answer = (response) => response.writeHead(404).end();
  await tell({ webhooks: [made.id] }, { title: 'On hidden.table', body: 'For hidden.table' });
  await deliver();
  expect(await failures()).toMatchObject([{ title: 'On hidden.table' }]);
  expect(await failures(BOB)).toMatchObject([{ title: null, event: 'request.created' }]);
  expect(JSON.stringify(await failures(BOB))).not.toContain('hidden');

  await removeWebhook(await caller(BOB), made);
  expect(await queued()).toBe(0);
});

test("a webhook's address and key are stored encrypted, and another secret opens neither", async () => {
  const { register, store, receiver, outlets, caller } = await withPeers();
  const { id, secret } = await register('desk');
  const row = await store.db.webhook.findUniqueOrThrow({ where: { id } });
  for (const plain of [receiver.url, '/desk', secret]) expect(row.url + row.secret).not.toContain(plain);

  const other = { ...outlets, vault: createVault('another secret') };
  await expect(testWebhook(await caller(), other, { id })).rejects.toThrow('another GRANTLINE_SECRET');
  expect((await describeOutlets(await caller(), other)).items).toMatchObject([
    { host: expect.stringContaining('Unreadable') },
  ]);
  expect(receiver.calls).toEqual([]);
});
