import { expect, test } from 'vitest';
import { ADMIN, ANA, BOB, DAY, metastoreAfter, ORDERS, SHOP, START } from '@/lib/access/testing';
import { createRequest, createRequestInput } from './ask';
import { addComment } from './comments';
import { decideRequest, type Decision } from './decide';
import { decideRequests } from './decide-many';
import { NO_POLICY } from './policy';
import { previewApproval } from './preview-approval';
import { sweep } from './sweep';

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
  const told = async (as: string) => {
    const { principalId } = await metastore.caller(as);
    return (await metastore.store.db.notification.findMany({ where: { principalId }, orderBy: { id: 'asc' } })).map(
      ({ event }) => event,
    );
  };
  return { ...metastore, request, decide, can, told };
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

const CAT = 'cat@example.com';
/** Bob owns the table and may enter its schema; Cat owns the catalog. */
const TWO_OWNERS = `CREATE USER \`${CAT}\`; GRANT USE CATALOG, USE SCHEMA ON CATALOG shop TO \`${BOB}\`;
  ALTER TABLE shop.sales.orders OWNER TO \`${BOB}\`; ALTER CATALOG shop OWNER TO \`${CAT}\`;`;
const policy = (fields: object, object = { kind: 'CATALOG', name: 'shop' }) => ({
  type: 'setPolicy' as const,
  object,
  policy: { ...NO_POLICY, ...fields },
});

test('each part goes to those who may make it, and nothing is granted before the last is approved', async () => {
  const { request, decide, can, told } = await shop(TWO_OWNERS);
  const { id, grants } = await request(ANA);
  // The admin owns the schema but cannot enter the catalog, so it manages only as admin and is not asked.
  expect(grants.map(({ waitingFor }) => waitingFor)).toEqual([[CAT], [CAT], [BOB, CAT]]);
  expect(await told(BOB)).toEqual(['request.created']);

  const half = await decide(BOB, 'approve', id);
  expect([half.status, half.grants.map(({ state }) => state)]).toEqual(['pending', ['open', 'open', 'approved']]);
  expect(await can(ANA)).toBe(false);
  await expect(decide(BOB, 'approve', id)).rejects.toMatchObject({ code: 'CONFLICT' });
  expect(await decide(CAT, 'approve', id)).toMatchObject({ status: 'approved', approvedBy: [BOB, CAT] });
  expect(await can(ANA)).toBe(true);
  expect(await told(ANA)).toEqual(['request.approved']);
});

test('a part whose approver has lost the right reopens', async () => {
  const { request, decide, run, ask, can } = await shop(
    `${TWO_OWNERS} GRANT USE CATALOG, USE SCHEMA ON CATALOG shop TO \`${ANA}\``,
  );
  await run(policy({ twoApprovers: true }));
  const { id } = await request(ANA);
  await decide(BOB, 'approve', id);
  await run(`ALTER TABLE shop.sales.orders OWNER TO \`${CAT}\``);
  expect((await ask(ANA, 'request', { id })).grants).toMatchObject([{ approvedBy: [], wanted: 2 }]);
  expect((await decide(CAT, 'approve', id)).status).toBe('pending');
  expect(await can(ANA)).toBe(false);
  expect((await decide(ADMIN, 'approve', id)).status).toBe('approved');
});

test('any one part can be denied, which ends the request', async () => {
  const { request, decide, can } = await shop(TWO_OWNERS);
  const { id } = await request(ANA);
  expect(await decide(BOB, 'deny', id, { reason: 'Use the view' })).toMatchObject({
    status: 'denied',
    note: 'Use the view',
  });
  await expect(decide(CAT, 'approve', id)).rejects.toMatchObject({ code: 'CONFLICT' });
  expect(await can(ANA)).toBe(false);
});

test('nobody approves what benefits them through a group, and a request that nobody could decide says so', async () => {
  const { request, decide } = await shop(`CREATE GROUP team; CREATE GROUP others; CREATE GROUP leads;
    ALTER GROUP leads ADD USER \`${ADMIN}\`; ALTER GROUP team ADD USER \`${ANA}\`; ALTER GROUP team ADD GROUP leads`);
  const { id, undecidable, beneficiary } = await request(ANA, { principal: 'team' });
  expect([beneficiary, undecidable]).toEqual(['team', expect.stringContaining('Too few')]);
  await expect(decide(ADMIN, 'approve', id)).rejects.toMatchObject({ code: 'PERMISSION_DENIED' });
  for (const principal of ['others', BOB])
    await expect(request(ANA, { principal })).rejects.toMatchObject({ code: 'PERMISSION_DENIED' });
});

test('a hidden object and an absent one get the same answers, until access is granted', async () => {
  const { request, decide, ask, clock, store, told, caller } = await shop(
    'CREATE CATALOG hr; CREATE TABLE hr.default.pay (id INT); CREATE TABLE hr.default.tax (id INT)',
  );
  const [hidden, absent, granted] = await Promise.all(
    ['pay', 'nil', 'tax'].map((name) => request(ANA, { name: `hr.default.${name}` })),
  );
  const seen = async (id: string) => ({
    ...(await ask(ANA, 'request', { id })),
    id: '',
    name: '',
    ...(await ask(ANA, 'requestComments', { id })),
  });
  await addComment(await caller(ADMIN), { id: hidden.id, text: 'Why pay?' });
  await decide(ADMIN, 'deny', hidden.id, { reason: 'No' });
  expect(await seen(hidden.id)).toEqual(await seen(absent.id));
  expect(await seen(hidden.id)).toMatchObject({ status: 'pending', grants: [], items: [] });
  await expect(request(ANA, { name: 'hr.default.pay' })).rejects.toMatchObject({ code: 'ALREADY_EXISTS' });

  await decide(ADMIN, 'approve', granted.id);
  expect((await ask(ANA, 'request', { id: granted.id })).status).toBe('approved');
  clock.now += 14 * DAY;
  await sweep(store);
  expect(await seen(hidden.id)).toEqual(await seen(absent.id));
  expect((await seen(hidden.id)).status).toBe('expired');
  expect(await told(ANA)).toEqual(['request.approved', 'request.lapsed', 'request.lapsed']);
});

test('one can ask to join a group that would do, and an account admin decides', async () => {
  const { request, decide, ask, can, run } = await shop(`${TWO_OWNERS} CREATE GROUP readers; CREATE GROUP idle;
    GRANT USE CATALOG, USE SCHEMA, SELECT ON CATALOG shop TO readers`);
  expect((await ask(ANA, 'requestDraft', { ...ORDERS, privileges: ['SELECT'] })).groups).toEqual(['readers']);
  await expect(request(ANA, { group: 'idle' })).rejects.toMatchObject({ code: 'INVALID' });
  const { id, joining } = await request(ANA, { group: 'readers' });
  expect(joining).toMatchObject({ group: 'readers', waitingFor: [ADMIN] });
  await expect(decide(CAT, 'approve', id)).rejects.toMatchObject({ code: 'PERMISSION_DENIED' });
  await run(policy({ maxDays: 7 }));
  await expect(decide(ADMIN, 'approve', id)).rejects.toThrow('cannot have an end');
  await run(policy({}));
  await decide(ADMIN, 'approve', id);
  expect(await can(ANA)).toBe(true);
});

test("a policy's longest duration comes down from the catalog, and cannot be loosened below it", async () => {
  const { request, decide, run, store } = await shop();
  const standing = await request(BOB);
  await run([policy({ maxDays: 7, emails: ['Desk@example.com'] }), policy({ maxDays: 90 }, ORDERS)]);
  await expect(run(policy({}), ANA)).rejects.toMatchObject({ code: 'PERMISSION_DENIED' });
  for (const until of [null, START + 8 * DAY]) await expect(request(ANA, { until })).rejects.toThrow('7 days');
  await request(ANA, { until: START + 7 * DAY });
  expect(await store.db.outbox.count({ where: { address: 'desk@example.com' } })).toBe(1);
  expect((await decide(ADMIN, 'approve', standing.id)).until).toBe(START + 7 * DAY);
});

test("the holder is warned, the end is logged, and another request's USE privileges stay", async () => {
  const { request, decide, clock, store, told, ask } = await shop('CREATE TABLE shop.sales.refunds (id INT)');
  const refunds = { kind: 'TABLE', name: 'shop.sales.refunds' };
  const short = await request(ANA, { until: START + 10 * DAY });
  await decide(ADMIN, 'approve', short.id);
  await decide(ADMIN, 'approve', (await request(ANA, { ...refunds, until: START + 30 * DAY })).id);
  for (const day of [6, 7, 8, 10, 11]) {
    clock.now = START + day * DAY;
    await Promise.all([sweep(store), sweep(store)]);
  }
  expect((await told(ANA)).slice(2)).toEqual(['request.ending', 'request.ended']);
  expect((await ask(ANA, 'reach', { privilege: 'SELECT' })).items).toEqual([refunds]);
  expect(await store.db.revision.findMany({ where: { door: 'expiry' } })).toMatchObject([
    { requestId: short.id, changeCount: 3 },
  ]);
});

test('an unanswered request is chased, and then lapses', async () => {
  const { request, decide, clock, store, told } = await shop();
  const { id } = await request(ANA);
  for (const day of [2, 3, 4, 14]) {
    clock.now = START + day * DAY;
    await sweep(store);
  }
  expect([await told(ADMIN), await told(ANA)]).toEqual([['request.created', 'request.chased'], ['request.lapsed']]);
  await expect(decide(ADMIN, 'approve', id)).rejects.toMatchObject({ code: 'CONFLICT' });
});

test('a decision in bulk reports on each request', async () => {
  const { request, caller } = await shop();
  const ids = [(await request(ANA)).id, 'no-such-request', (await request(BOB)).id];
  expect(await decideRequests(await caller(ADMIN), { ids, decision: 'approve' })).toMatchObject([
    { status: 'approved' },
    { error: { code: 'NOT_FOUND' } },
    { status: 'approved' },
  ]);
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

test('the form offers the same for a hidden object as for an absent one, and the policy only of what is seen', async () => {
  const { ask, run, request } = await shop('REVOKE BROWSE ON CATALOG shop FROM `account users`;');
  await run([policy({ maxDays: 7 })]);
  const hidden = await ask(ANA, 'requestOptions', ORDERS);
  expect(hidden).toEqual(await ask(ANA, 'requestOptions', { kind: 'TABLE', name: 'shop.sales.nothing' }));
  expect(hidden).toMatchObject({ visible: false, maxDays: null, problem: null });
  expect(await ask(ADMIN, 'requestOptions', ORDERS)).toMatchObject({ visible: true, maxDays: 7 });
  expect((await ask(ANA, 'requestOptions', { kind: 'TABLE', name: 'shop' })).problem).toContain('has 3 parts');
  const { id, byName } = await request(ANA);
  expect(byName).toBe(true);
  expect(await ask(ANA, 'request', { id })).toMatchObject({ untilIfApproved: null });
  expect(await ask(ADMIN, 'request', { id })).toMatchObject({
    byName: true,
    until: null,
    untilIfApproved: START + 7 * DAY,
  });
});

test('a policy says what is inherited, and keeps its destinations from those who only browse', async () => {
  const { ask, run } = await shop();
  await run([policy({ maxDays: 30, emails: ['desk@example.com'] })]);
  await run([policy({ maxDays: 7, twoApprovers: true }, ORDERS)]);
  expect(await ask(ADMIN, 'requestPolicy', ORDERS)).toMatchObject({
    limits: { maxDays: 7, twoApprovers: true },
    above: { maxDays: 30, twoApprovers: false },
    destinations: { on: { name: 'shop' }, inherited: true },
  });
  expect(await ask(ANA, 'requestPolicy', ORDERS)).toMatchObject({ levels: [], destinations: 'hidden' });
});

test('several are previewed together, and none is approved once that impact has changed', async () => {
  const { request, decide, caller, can } = await shop();
  const ids = [(await request(ANA)).id, (await request(ANA, { privileges: ['MODIFY'] })).id, (await request(BOB)).id];
  const admin = await caller(ADMIN);
  const approveAll = ({ digest }) => decideRequests(admin, { ids, decision: 'approve', digest });
  const stale = await previewApproval(admin, { ids });
  expect(stale.principalsGaining).toBe(2);
  await decide(BOB, 'cancel', ids[2]);
  await expect(approveAll(stale)).rejects.toMatchObject({ code: 'CONFLICT' });
  expect(await can(ANA)).toBe(false);
  expect(await approveAll(await previewApproval(admin, { ids }))).toMatchObject([
    { status: 'approved' },
    { status: 'approved' },
    { error: { code: 'CONFLICT' } },
  ]);
});

test('each list comes in pages, newest first, though requests share their time', async () => {
  const { request, decide, ask, clock } = await shop();
  const ids: string[] = [];
  for (const privilege of ['SELECT', 'MODIFY', 'APPLY TAG']) {
    if (ids.length === 2) clock.now++;
    ids.push((await request(ANA, { privileges: [privilege] })).id);
  }
  const newestFirst = [ids[2], ...ids.slice(0, 2).sort()];
  const paged = async (as: string, box: string, cursor?: string): Promise<string[]> => {
    const { items, total, next } = await ask(as, 'requests', { box, limit: 1, cursor });
    expect([items.length, total]).toEqual([1, 3]);
    return [items[0].id, ...(next ? await paged(as, box, next) : [])];
  };
  expect([await paged(ANA, 'mine'), await paged(ADMIN, 'inbox')]).toEqual([newestFirst, newestFirst]);
  for (const id of ids) await decide(ADMIN, 'deny', id);
  expect(await paged(ADMIN, 'decided')).toEqual(newestFirst);
  await expect(ask(ANA, 'requests', { cursor: 'abc' })).rejects.toMatchObject({ code: 'INVALID' });
});

test('a filter finds requests by what the caller is shown of them, and never by a name that is hidden', async () => {
  const { request, decide, run, ask } = await shop('CREATE TABLE shop.sales.refunds (id INT)');
  const orders = await request(ANA, { reason: 'The weekly report' });
  const refunds = await request(BOB, { name: 'shop.sales.refunds', reason: 'A weekly audit' });
  const found = async (as: string, box: string, filter: string) => {
    const first = await ask(as, 'requests', { box, filter, limit: 1 });
    const rest = first.next ? (await ask(as, 'requests', { box, filter, cursor: first.next })).items : [];
    expect(first.total).toBe(first.items.length + rest.length);
    return [...first.items, ...rest].map(({ id }) => id).sort();
  };
  expect(await found(ADMIN, 'inbox', 'WEEKLY')).toEqual([orders.id, refunds.id].sort());
  expect(await found(ADMIN, 'inbox', 'bob@')).toEqual([refunds.id]);
  expect(await found(ANA, 'mine', 'weekly')).toEqual([orders.id]);
  await decide(ADMIN, 'deny', orders.id);
  expect([await found(ADMIN, 'inbox', '.orders'), await found(ADMIN, 'decided', '.orders')]).toEqual([[], [orders.id]]);

  await run(
    'REVOKE BROWSE ON CATALOG shop FROM `account users`; ALTER TABLE shop.sales.refunds RENAME TO shop.sales.secret',
  );
  expect([await found(ADMIN, 'inbox', 'secret'), await found(BOB, 'mine', 'secret')]).toEqual([[refunds.id], []]);
});
