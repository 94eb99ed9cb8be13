import { expect, test } from 'vitest';
import { ADMIN, ANA, BOB, SHOP } from '@/lib/access/testing';
import { restAfter } from '../testing';

const REQUESTS = '/api/3.0/rfa/requests';
const DESTINATIONS = '/api/3.0/rfa/destinations';
const wish = (full_name: string, ...permissions: string[]) => ({
  securable: { type: 'TABLE', full_name },
  permissions,
});
const orders = wish('shop.sales.orders', 'SELECT');

test('requests land in the inbox, all of them or none', async () => {
  const { call, ask, store } = await restAfter(
    `${SHOP} CREATE GROUP analysts; ALTER GROUP analysts ADD USER \`${ANA}\`;`,
  );
  const idOf = (name: string) => store.read((state) => String(state.principalsNamed.at(name)[0].id));
  const send = (...requests: object[]) => call('POST', REQUESTS, { requests }, ANA);
  const own = { comment: 'For the audit', securable_permissions: [orders] };
  const behalf_of = { id: await idOf('analysts'), principal_type: 'GROUP_PRINCIPAL' };
  const group = { behalf_of, securable_permissions: [orders] };

  const tooMany = Array.from({ length: 31 }, (_, index) => wish(`shop.sales.t${index}`, 'SELECT'));
  for (const [bad, status] of [
    [own, 400],
    [{ ...group, comment: 'x'.repeat(201) }, 400],
    [{ ...group, comment: 'café' }, 400],
    [{ ...group, securable_permissions: tooMany }, 400],
    [{ ...group, securable_permissions: [orders, wish('SHOP.sales.orders', 'MODIFY')] }, 400],
    [{ ...group, securable_permissions: [wish('shop.sales.orders', 'READ_VOLUME')] }, 400],
    [{ ...group, behalf_of: { id: await idOf(BOB) } }, 403],
    [{ ...group, behalf_of: { ...behalf_of, principal_type: 'USER_PRINCIPAL' } }, 404],
  ] as const) {
    expect((await send(own, bad)).status).toBe(status);
  }
  expect((await send(group)).body.responses).toMatchObject([{ behalf_of }]);
  expect((await send(own, group)).status).toBe(409);
  expect((await ask(ADMIN, 'requests', { box: 'inbox' })).total).toBe(1);
  expect((await send(own)).body.responses[0].behalf_of).toEqual({
    id: await idOf(ANA),
    principal_type: 'USER_PRINCIPAL',
  });
  expect((await ask(ADMIN, 'requests', { box: 'inbox' })).items).toContainEqual(
    expect.objectContaining({ reason: 'For the audit' }),
  );
});

test('a request tells nothing of whether a hidden object exists', async () => {
  const { call } = await restAfter(SHOP);
  const reply = async (table: string) => {
    const requests = [{ securable_permissions: [wish(`shop.sales.${table}`, 'SELECT')] }];
    const { status, body } = await call('POST', REQUESTS, { requests }, ANA);
    expect(status).toBe(200);
    return JSON.stringify(body).replaceAll(table, 'NAME');
  };
  expect(await reply('orders')).toBe(await reply('absent'));
});

test("destinations are the request policy's, and leave its limits alone", async () => {
  const { call, run, ask, store } = await restAfter(`${SHOP} GRANT BROWSE ON CATALOG shop TO \`${ANA}\`;`);
  const object = { kind: 'CATALOG', name: 'shop' };
  const securable = { type: 'CATALOG', full_name: 'shop' };
  const limits = { maxDays: 7, twoApprovers: true };
  await run({ type: 'setPolicy', object, policy: { ...limits, emails: [], webhooks: [] } });
  const data = {
    id: 'w1',
    name: 'Stewards',
    format: 'slack',
    url: 'https://chat.example/secret',
    createdAt: 0,
    createdBy: ADMIN,
  };
  await store.transaction((tx) => tx.webhook.create({ data }));
  const set = (destinations?: object[], as = ADMIN) =>
    call('PATCH', `${DESTINATIONS}?update_mask=destinations`, { securable, destinations }, as);
  const email = (destination_id: string) => ({ destination_type: 'EMAIL', destination_id });

  const destinations = [email(BOB), { destination_type: 'SLACK', destination_id: 'w1' }];
  expect((await set(destinations, ANA)).status).toBe(403);
  expect((await set([email(BOB), { destination_type: 'SLACK', destination_id: 'Stewards' }])).body).toMatchObject({
    destinations,
  });
  for (const bad of [
    [email('nobody')],
    [...'abcdef'].map((name) => email(`${name}@example.com`)),
    [{ destination_type: 'URL', destination_id: 'https://example.com' }],
    [{ destination_type: 'MICROSOFT_TEAMS', destination_id: 'w1' }],
    [{ ...email(BOB), special_destination: 'SPECIAL_DESTINATION_CATALOG_OWNER' }],
  ]) {
    expect((await set(bad)).status).toBe(400);
  }
  const table = `${DESTINATIONS}/table/shop.sales.orders`;
  expect((await call('GET', table)).body).toMatchObject({ destinations, destination_source_securable: securable });
  expect((await call('GET', table, undefined, ANA)).body).toMatchObject({
    destinations: [],
    are_any_destinations_hidden: true,
  });

  expect((await set()).body.destinations).toEqual([]);
  expect((await ask(ADMIN, 'requestPolicy', object)).limits).toEqual(limits);
});
