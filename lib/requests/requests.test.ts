import { expect, test } from 'vitest';
import { ADMIN, ANA, BOB, DAY, metastoreAfter, ORDERS, SHOP, START } from '@/lib/access/testing';
import { createRequest, createRequestInput } from './ask';
import { decideRequest, type Decision } from './decide';

async function shop(more = '') {
  const metastore = await metastoreAfter(`${SHOP} GRANT BROWSE ON CATALOG shop TO \`account users\`; ${more}`);
  const request = async (as: string, input: object = {}) =>
    createRequest(
      await metastore.caller(as),
      createRequestInput.parse({ ...ORDERS, privileges: ['select'], reason: 'A report', ...input }),
    );
  const decide = async (as: string, decision: Decision, id: string, input: object = {}) =>
    decideRequest(await metastore.caller(as), decision, { id, ...input });
  const can = async (as: string) => (await metastore.ask(as, 'check', { privilege: 'SELECT', ...ORDERS })).allowed;
  return { ...metastore, request, decide, can };
}

test('approving makes the missing grants, USE included, and the log links them to the request', async () => {
  const { request, decide, can, ask } = await shop(`GRANT USE CATALOG ON CATALOG shop TO \`${ANA}\``);
  const { id, status, grants, approvers } = await request(ANA);
  expect(status).toBe('pending');
  expect(grants.map(({ privilege, object }) => `${privilege} ${object.name}`)).toEqual([
    'USE SCHEMA shop.sales',
    'SELECT shop.sales.orders',
  ]);
  expect(approvers).toEqual([ADMIN]);
  expect((await ask(ADMIN, 'session', {})).requestsWaiting).toBe(1);
  expect(await can(ANA)).toBe(false);

  expect(await decide(ADMIN, 'approve', id)).toMatchObject({ status: 'approved', decider: ADMIN });
  expect(await can(ANA)).toBe(true);
  expect((await ask(ADMIN, 'history', ORDERS)).items[0]).toMatchObject({ requestId: id, actor: ADMIN });
  expect((await ask(ADMIN, 'session', {})).requestsWaiting).toBe(0);
});

test("a table's owner may deny, but not approve what takes USE on its containers", async () => {
  const { request, decide, can } = await shop(
    `GRANT USE CATALOG, USE SCHEMA ON CATALOG shop TO \`${BOB}\`; ALTER TABLE shop.sales.orders OWNER TO \`${BOB}\``,
  );
  const { id } = await request(ANA);
  await expect(decide(BOB, 'approve', id)).rejects.toMatchObject({
    code: 'PERMISSION_DENIED',
    message: expect.stringContaining('USE CATALOG'),
  });
  expect(await decide(BOB, 'deny', id, { reason: 'Use the view' })).toMatchObject({
    status: 'denied',
    note: 'Use the view',
  });
  expect(await can(ANA)).toBe(false);
});

test('nobody approves their own request, and a stranger does not learn of it', async () => {
  const { request, decide, ask } = await shop(`GRANT MANAGE ON CATALOG shop TO \`${ANA}\``);
  const { id } = await request(ANA);
  await expect(decide(ANA, 'approve', id)).rejects.toMatchObject({ code: 'PERMISSION_DENIED' });
  await expect(decide(BOB, 'approve', id)).rejects.toMatchObject({ code: 'NOT_FOUND' });
  await expect(ask(BOB, 'request', { id })).rejects.toMatchObject({ code: 'NOT_FOUND' });
  await expect(decide(ADMIN, 'cancel', id)).rejects.toMatchObject({ code: 'PERMISSION_DENIED' });
  expect((await decide(ANA, 'cancel', id)).status).toBe('cancelled');
});

test('of two racing decisions one wins', async () => {
  const { request, decide, can } = await shop(`GRANT MANAGE ON CATALOG shop TO \`${BOB}\``);
  const { id } = await request(ANA);
  const [approval, denial] = await Promise.allSettled([decide(ADMIN, 'approve', id), decide(BOB, 'deny', id)]);
  expect([approval, denial].filter(({ status }) => status === 'rejected')).toMatchObject([
    { reason: { code: 'CONFLICT' } },
  ]);
  expect(await can(ANA)).toBe(approval.status === 'fulfilled');
});

test('asking twice, or for what one has, says so', async () => {
  const { request } = await shop();
  await request(ANA);
  await expect(request(ANA)).rejects.toMatchObject({
    code: 'ALREADY_EXISTS',
    message: expect.stringContaining('already asked'),
  });
  await expect(request(ADMIN)).rejects.toMatchObject({
    code: 'ALREADY_EXISTS',
    message: expect.stringContaining('already hold'),
  });
  await expect(request(BOB, { privileges: ['EXECUTE'] })).rejects.toMatchObject({ code: 'NOT_APPLICABLE' });
});

test('timed access ends on time, and a grant that ends sooner counts as missing', async () => {
  const { request, decide, can, clock, ask } = await shop(
    `GRANT USE CATALOG ON CATALOG shop TO \`${ANA}\` UNTIL '2030-01-02T00:00:00Z'`,
  );
  const { id, grants } = await request(ANA, { until: '2030-01-11T00:00:00Z' });
  expect(grants).toHaveLength(3);
  await expect(decide(ADMIN, 'approve', id, { until: START + 11 * DAY })).rejects.toMatchObject({ code: 'INVALID' });
  await decide(ADMIN, 'approve', id, { until: START + 5 * DAY });
  clock.now = START + 5 * DAY - 1;
  expect(await can(ANA)).toBe(true);
  clock.now++;
  expect(await can(ANA)).toBe(false);
  expect((await ask(ANA, 'request', { id })).status).toBe('expired');
});

test('a request follows a rename, and closes when its object is dropped', async () => {
  const { request, decide, run, ask } = await shop();
  const { id } = await request(ANA);
  await run('ALTER TABLE shop.sales.orders RENAME TO shop.sales.purchases');
  expect((await ask(ANA, 'request', { id })).name).toBe('shop.sales.purchases');
  await run('DROP TABLE shop.sales.purchases; CREATE TABLE shop.sales.purchases (id INT)');
  expect((await ask(ANA, 'request', { id })).status).toBe('cancelled');
  await expect(decide(ADMIN, 'approve', id)).rejects.toMatchObject({ code: 'CONFLICT' });
});
