import { expect, test } from 'vitest';
import { DAY, ORDERS, START } from '@/lib/access/testing';
import { factsOf } from './mirror/testing';
import { faults } from './testing';
import { grantsIn, mirrorAfter } from './testing/mirror';

const TABLES = /\/tables\?.*schema_name=sales/;

async function withTimedGrant() {
  const mirror = await mirrorAfter('CREATE SCHEMA shop.archive;', true);
  await mirror.approved(START + DAY);
  await mirror.push();
  return mirror;
}

test('an object that is renamed at any moment of a sync stays itself, with the ends of its grants', async () => {
  const { up, store, sync } = await withTimedGrant();
  const timed = () => store.db.grant.findMany({ where: { expiresAt: { not: null } } });
  const before = await timed();
  const missing = () => Response.json({});
  const twice = (old: string) => async (pass) => {
    const { tables } = await (await pass()).json();
    return Response.json({ tables: [...tables, { ...tables[0], name: old }] });
  };
  const moments = [
    { call: TABLES, script: `ALTER TABLE ${ORDERS.name} RENAME TO a`, reply: missing },
    { call: TABLES, script: 'ALTER TABLE shop.sales.a RENAME TO orders', reply: twice('a') },
    { call: /\/schemas\?.*shop/, script: 'ALTER SCHEMA shop.archive RENAME TO old', reply: missing },
    { call: /\/catalogs\?/, script: 'ALTER CATALOG shop RENAME TO store', reply: missing },
    {
      call: /\/permissions\/table\/store.sales.orders/,
      script: 'ALTER TABLE store.sales.orders RENAME TO z; CREATE TABLE store.sales.orders (id INT)',
      reply: (pass) => pass(),
    },
  ];
  for (const { call, script, reply } of moments) {
    up.inject(call, (pass) => up.run(script).then(() => reply(pass)));
    // The name that an object has left answers 404, which is a failed call.
    await sync(expect.stringMatching(/ok|partial/));
    expect([await timed(), await factsOf(store)], script).toEqual([before, await factsOf(up.store)]);
  }
});

test('an object that upstream brings back has the ends of its grants again', async () => {
  const { up, store, sync } = await withTimedGrant();
  up.inject(TABLES, () => Response.json({}), Infinity);
  up.inject(/\/tables\/shop/, faults.status(404), Infinity);
  await sync();
  await expect(grantsIn(store)).rejects.toMatchObject({ code: 'NOT_FOUND' });
  up.heal();
  await sync();
  expect(await grantsIn(store)).toEqual(['ana SELECT*']);
});
