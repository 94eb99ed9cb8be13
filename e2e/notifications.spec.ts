import { startMailServer, startReceiver } from '../lib/notifications/testing/peers';
import { ADMIN, expect, Installation, test as base } from './fixtures';
import { expectAccessible } from './fixtures/axe';

const ANA = 'ana@example.com';
const REASON = 'For the <b>quarterly</b> report';

const test = base.extend<{
  receiver: Awaited<ReturnType<typeof startReceiver>>;
  smtp: Awaited<ReturnType<typeof startMailServer>>;
}>({
  async receiver({}, use) {
    const receiver = await startReceiver();
    await use(receiver).finally(receiver.close);
  },
  async smtp({}, use) {
    const smtp = await startMailServer();
    await use(smtp).finally(smtp.close);
  },
  async grantline({ smtp }, use) {
    const env = {
      GRANTLINE_ADMIN: ADMIN,
      GRANTLINE_SMTP_URL: smtp.url,
      GRANTLINE_MAIL_FROM: 'grantline@example.com',
      GRANTLINE_WEBHOOKS_ALLOW_PRIVATE: 'true',
    };
    const installation = new Installation({ env });
    await installation
      .start()
      .then(use)
      .finally(() => installation.dispose());
  },
});

test('a request rings the bell, is mailed, and reaches a webhook once its failure is retried', async ({
  grantline,
  page,
  receiver,
  smtp,
}) => {
  const { url } = grantline;
  await grantline.run(
    'sql',
    '-e',
    `CREATE USER \`${ANA}\`; CREATE CATALOG shop; GRANT BROWSE ON CATALOG shop TO \`${ANA}\``,
  );
  await grantline.signIn(page, ADMIN);
  await page.goto(`${url}/settings?tab=notifications`);
  await expect(page.getByText('Mail is on.')).toBeVisible();

  await page.getByRole('button', { name: 'Add webhook' }).click();
  await page.getByLabel('Name').fill('Data desk');
  await page.getByLabel('Format').selectOption('Signed JSON');
  await page.getByLabel('Address').fill(`${receiver.url}/secret-path`);
  await page.getByRole('button', { name: 'Add', exact: true }).click();
  await expect(page.getByRole('dialog')).toContainText('whsec_');
  await page.getByRole('button', { name: 'Done' }).click();
  await page.getByRole('button', { name: 'Test Data desk' }).click();
  await expect(page.getByText('took the test message')).toBeVisible();

  const shop = { kind: 'CATALOG', name: 'shop' };
  const { items } = await (await page.request.get(`${url}/api/console/webhooks`)).json();
  const policy = { maxDays: null, twoApprovers: false, emails: [], webhooks: [items[0].id] };
  const commands = [{ type: 'setPolicy', object: shop, policy }];
  expect(await grantline.action(page, 'saveCommands', { commands })).toMatchObject({ ok: true });
  receiver.answer = (response) => response.writeHead(503).end();
  const headers = await grantline.bearer(ANA);
  const ask = async (privilege: string) => {
    const data = { ...shop, privileges: [privilege], reason: REASON };
    return (await (await page.request.post(`${url}/api/v1/requests`, { headers, data })).json()).id;
  };
  const [id] = [await ask('USE CATALOG'), await ask('CREATE SCHEMA')];

  await expect(page.getByText('The receiver answered with status 503.')).toHaveCount(2);
  await page.reload();
  await page.getByRole('button', { name: 'Notifications: 2 unread' }).click();
  const notice = page.getByRole('link', { name: `${ANA} asks for USE CATALOG on` });
  await expect(notice).toContainText(REASON);
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  receiver.answer = (response) => response.end();
  await page.getByRole('button', { name: 'Retry all' }).click();
  await expect(page.getByText('No failed deliveries')).toBeVisible();
  expect(new Set(receiver.calls.map(({ headers }) => headers['webhook-id'])).size).toBe(3);
  await expect.poll(() => smtp.mails.map(({ mail }) => mail.text).join()).toContain(`${url}/requests/${id}`);
  expect((await page.content()) + grantline.output).not.toMatch(/secret-path|whsec_/);

  await page.getByRole('button', { name: 'Notifications: 2 unread' }).click();
  await notice.click();
  await expect(page).toHaveURL(`${url}/requests/${id}`);
  await page.getByRole('button', { name: 'Notifications: 1 unread' }).click();
  await page.getByRole('button', { name: 'Mark all read' }).click();
  await expect(page.getByRole('button', { name: 'Notifications', exact: true })).toBeVisible();
  expect((await page.request.get(`${url}/api/console/notifications?as=${ANA}`)).status()).toBe(400);
});
