import { expect, test } from 'vitest';
import { ADMIN, ANA, BOB, namesIn, ORDERS } from '@/lib/access/testing';
import { UpstreamClient } from './client/client';
import { codesOf, factsOf, mirrorOf, SELECT_ORDERS } from './mirror/testing';
import { pushAll } from './push/pusher';
import { openSourceServer } from './testing/open-source';

async function openSource(options?: { authorization: boolean }) {
  const server = await openSourceServer(options);
  return { ...server, mirror: await mirrorOf(server.env) };
}

test('the open-source server is mirrored, and answers say that its rules differ', async () => {
  const { mirror, lists, caller } = await openSource();
  expect(await mirror.sync()).toMatchObject({
    status: 'ok',
    dialect: 'open-source',
    objects: 10,
    problems: [],
    checked: 0,
  });
  expect(await factsOf(mirror.store)).toEqual(
    expect.arrayContaining([
      `MODEL shop.sales.churn grants EXECUTE to ${ANA}`,
      `STORAGE CREDENTIAL keys grants CREATE EXTERNAL LOCATION to ${BOB}`,
      `USER ${ADMIN}: true,false,true`,
    ]),
  );
  const answer = await mirror.askAll('whoCan', SELECT_ORDERS);
  expect([namesIn(answer), codesOf(answer)]).toEqual([['admin', ANA], ['UNEVALUATED']]);
  expect(await mirror.sync()).toMatchObject({ changes: 0 });

  lists.tables.shift();
  expect(await mirror.sync()).toMatchObject({ objects: 9 });
  const facts = await factsOf(mirror.store);
  expect(facts.join()).not.toContain('shop.sales.a:');
  // Someone who owns nothing is shown only their own grants.
  caller.me = ANA;
  await mirror.sync();
  expect(await factsOf(mirror.store)).toEqual(facts);
  expect(codesOf(await mirror.askAll('whoCan', SELECT_ORDERS))).toContain('INCOMPLETE');
});

test('names with capitals are read and changed under their own spelling, and twins are not taken for one', async () => {
  const { mirror, lists, grants, emails } = await openSource();
  Object.assign(lists.catalogs[0], { name: 'Shop', owner: BOB });
  lists.tables = ['Orders', 'TWIN', 'twin'].map((name) => ({ ...lists.tables[0], name, table_id: name }));
  emails[1] = 'Ana@Example.com';
  grants['table/Shop.sales.Orders'] = { 'Ana@Example.com': ['SELECT'] };
  grants['table/Shop.sales.TWIN'] = { [BOB]: ['SELECT'] };
  expect(await mirror.sync()).toMatchObject({ status: 'ok', problems: [] });
  expect((await factsOf(mirror.store)).filter((fact) => /^TABLE.* grants/.test(fact))).toEqual([
    `TABLE ${ORDERS.name} grants SELECT to ${ANA}`,
  ]);
  expect(codesOf(await mirror.askAll('overview', { kind: 'SCHEMA', name: 'shop.sales' }))).toContain('INCOMPLETE');
  await mirror.run(`REVOKE SELECT ON TABLE ${ORDERS.name} FROM \`${ANA}\``, BOB);
  await pushAll(mirror.store, { ...mirror.settings, write: true });
  expect(grants['table/Shop.sales.Orders']).toEqual({ 'Ana@Example.com': [] });
});

test('with authorization off, no grants does not read as nobody having access', async () => {
  const { mirror } = await openSource({ authorization: false });
  expect(await mirror.sync()).toMatchObject({ status: 'ok', objects: 10 });
  for (const answer of [await mirror.askAll('whoCan', SELECT_ORDERS), await mirror.askAll('permissions', ORDERS)]) {
    expect(answer.caveats).toContainEqual({ code: 'UNENFORCED', message: expect.stringContaining('lets anyone') });
  }
});

test('grants are sent in its spelling, and an owner that it cannot change is refused', async () => {
  const { mirror, calls } = await openSource();
  const client = await UpstreamClient.connect(mirror.settings);
  await client.changeGrants({ kind: 'CATALOG', name: 'shop' }, [{ principal: BOB, add: ['USE CATALOG'], remove: [] }]);
  expect(calls.at(-1)).toMatchObject({ method: 'PATCH', body: expect.stringContaining('["USE CATALOG"]') });
  await expect(client.setOwner(ORDERS, BOB)).rejects.toThrow('cannot change the owner');
});
