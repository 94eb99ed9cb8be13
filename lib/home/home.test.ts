import { expect, test } from 'vitest';
import { ADMIN, ANA, BOB, DAY, metastoreAfter, ORDERS, SHOP, START } from '@/lib/access/testing';
import { sync } from '@/lib/connector/sync';
import { faults } from '@/lib/connector/testing';
import { mirrorAfter } from '@/lib/connector/testing/mirror';
import { read } from '@/lib/gate/gate';
import { createRequest } from '@/lib/requests/ask';
import { decideRequest } from '@/lib/requests/decide';
import { startReview } from '@/lib/reviews/start';
import { homeOf } from './home';

async function shop(more = '') {
  const metastore = await metastoreAfter(`${SHOP} GRANT BROWSE ON CATALOG shop TO \`account users\`; ${more}`);
  const { ask, caller, run } = metastore;
  return {
    ...metastore,
    request: async (input = {}) =>
      (await createRequest(await caller(ANA), { ...ORDERS, privileges: ['SELECT'], reason: 'A report', ...input })).id,
    decide: async (decision, id) => decideRequest(await caller(), decision, { id, reason: 'As we said' }),
    grant: (grantee, privilege, days, object = ORDERS) =>
      run({ type: 'grant', object, privileges: [privilege], grantee, until: days && START + days * DAY }),
    ending: async (as = ANA) => (await ask(as, 'home', {})).ending.items,
  };
}

test('the grants of one request end as one line, until an extension is approved', async () => {
  const { request, decide, ending, clock } = await shop();
  const endsAt = START + 20 * DAY;
  const requestId = await request({ until: endsAt });
  await decide('approve', requestId);
  expect(await ending()).toEqual([]);

  clock.now += 6 * DAY;
  const line = { ...ORDERS, privileges: ['SELECT'], endsAt, grantee: null, requestId };
  expect(await ending()).toEqual([{ ...line, extensionId: null }]);
  expect(await ending(BOB)).toEqual([]);

  const extensionId = await request({ until: endsAt + 30 * DAY });
  expect(await ending()).toEqual([{ ...line, extensionId }]);
  await decide('approve', extensionId);
  expect(await ending()).toEqual([]);
});

test('a direct grant that ends is listed only for what is then lost, on an object that is seen', async () => {
  const { grant, ending, run } = await shop(`CREATE GROUP planners; ALTER GROUP planners ADD USER \`${ANA}\`;
    GRANT USE CATALOG, USE SCHEMA ON CATALOG shop TO planners; CREATE CATALOG vault; CREATE TABLE vault.default.pay (id INT)`);
  await grant(ANA, 'SELECT', 1, { kind: 'TABLE', name: 'vault.default.pay' });
  await grant('planners', 'ALL PRIVILEGES', 3);
  await grant(ANA, 'SELECT', 2);
  expect(await ending()).toMatchObject([
    { ...ORDERS, privileges: expect.arrayContaining(['SELECT', 'MODIFY']), grantee: 'planners', requestId: null },
  ]);
  await run(`GRANT SELECT ON SCHEMA shop.sales TO \`${ANA}\``);
  expect((await ending())[0].privileges).not.toContain('SELECT');
});

test("a service principal's access that ends shows to whoever asked for it, and to an account admin", async () => {
  const { request, decide, grant, ask, run } = await shop('CREATE SERVICE PRINCIPAL etl');
  const lines = async (as) => (await ask(as, 'home', {})).endingForServices.items;
  const requestId = await request({ principal: 'etl', until: START + 2 * DAY });
  await decide('approve', requestId);
  await grant('etl', 'APPLY TAG', 1);
  const askedFor = { ...ORDERS, grantee: 'etl', privileges: ['SELECT'], requestId, extensionId: null };
  await request({ until: START + 30 * DAY });
  expect(await lines(ANA)).toMatchObject([askedFor]);
  expect(await lines(ADMIN)).toMatchObject([{ privileges: ['APPLY TAG'], requestId: null }, askedFor]);
  expect(await lines(BOB)).toEqual([]);

  await run('GRANT USE CATALOG, USE SCHEMA, SELECT, APPLY TAG ON CATALOG shop TO etl');
  expect(await lines(ADMIN)).toEqual([]);
});

test('recent requests are the open ones and a week of answers, and tell nothing of a hidden object', async () => {
  const { request, decide, ask, clock } = await shop('CREATE CATALOG vault; CREATE TABLE vault.default.pay (id INT)');
  const recent = async (input = {}) =>
    (await ask(ANA, 'requestsRecent', input)).items.map(({ name, status }) => `${name} ${status}`);
  await decide('deny', await request({ name: 'vault.default.pay' }));
  clock.now++;
  await request({ name: 'vault.default.nothing' });
  clock.now++;
  await decide('deny', await request());
  const byName = ['vault.default.nothing pending', 'vault.default.pay pending'];
  expect(await recent()).toEqual([...byName, 'shop.sales.orders denied']);
  expect(await recent(ORDERS)).toEqual(['shop.sales.orders denied']);
  await expect(recent({ kind: 'TABLE', name: 'vault.default.pay' })).rejects.toMatchObject({ code: 'NOT_FOUND' });
  clock.now += 8 * DAY;
  expect(await recent()).toEqual(byName);
  clock.now += 7 * DAY;
  expect(await recent()).toEqual([]);
});

test('a review is due for those with a grant to decide, and for whoever sees everything', async () => {
  const { ask, caller } = await shop(`GRANT USE CATALOG, USE SCHEMA ON CATALOG shop TO \`account users\`;
    GRANT SELECT ON TABLE ${ORDERS.name} TO \`${ANA}\`; ALTER TABLE ${ORDERS.name} OWNER TO \`${BOB}\``);
  await startReview(await caller(), { kind: 'CATALOG', name: 'shop', due: START + DAY });
  const due = async (as) => (await ask(as, 'reviewsDue', {})).items.map(({ counts }) => counts.mine);
  expect([await due(ANA), await due(BOB), (await due(ADMIN)).length]).toEqual([[], [1], 1]);
});

test('a new installation tells its admin what is left to do', async () => {
  const { ask, run } = await metastoreAfter('');
  const steps = async (as = ADMIN) => (await ask(as, 'home', {})).firstSteps;
  expect([await steps(), await steps(ANA)]).toEqual([{ objects: false, browse: false, invite: false }, null]);
  await run('CREATE TABLE main.default.t (id INT); GRANT BROWSE ON CATALOG main TO `account users`');
  expect(await steps()).toEqual({ objects: true, browse: true, invite: false });
});

test('on a mirror, drift, open changes and a failing sync show to those whom they concern', async () => {
  const { up, store, settings, caller, approved, sync: syncWell } = await mirrorAfter('', false);
  const home = async (as) => read(await caller(as), homeOf);
  await up.run(`GRANT MODIFY ON TABLE ${ORDERS.name} TO \`${ANA}\``);
  await syncWell();
  await approved();
  up.inject(/^GET /, faults.status(403), Infinity);
  await sync(store, settings);
  const open = { drift: 1, changes: { waiting: 1, failed: 0 } };
  expect(await home(ADMIN)).toMatchObject({ ...open, failingSync: { status: 'failed' } });
  expect(await home(BOB)).toMatchObject({ ...open, failingSync: null });
  expect(await home(ANA)).toMatchObject({ drift: 0, changes: { waiting: 0, failed: 0 }, failingSync: null });
});
