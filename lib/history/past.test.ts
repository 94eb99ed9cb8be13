import { expect, test } from 'vitest';
import { ADMIN, ANA, BOB, DAY, metastoreAfter, namesIn, ORDERS, SHOP, START } from '@/lib/access/testing';

const READERS = { privilege: 'SELECT', ...ORDERS };

/** Day 0: nothing. Day 1: the shop. Day 2: Ana reads for two days, Bob for good. Day 5: Bob loses it. Now is day 9. */
async function history() {
  const metastore = await metastoreAfter('');
  const on = (day: number, script: string) => {
    metastore.clock.now = START + day * DAY;
    return metastore.run(script);
  };
  await on(1, `${SHOP} GRANT USE CATALOG, USE SCHEMA ON CATALOG shop TO \`account users\``);
  await on(
    2,
    `GRANT SELECT ON shop.sales.orders TO \`${ANA}\` UNTIL '2030-01-05T00:00:00Z'; GRANT SELECT ON shop.sales.orders TO \`${BOB}\``,
  );
  await on(5, `REVOKE SELECT ON shop.sales.orders FROM \`${BOB}\``);
  metastore.clock.now = START + 9 * DAY;
  return metastore;
}

test('an answer at a time has the grants and the expiries of that time', async () => {
  const { ask } = await history();
  const readersAt = async (when: object) => namesIn(await ask(ADMIN, 'whoCan', { ...READERS, ...when }));
  expect(await readersAt({ at: '2030-01-02' })).toEqual([ADMIN]);
  expect(await readersAt({ at: '2030-01-04T23:59:59Z' })).toEqual([ADMIN, ANA, BOB]);
  expect(await readersAt({ at: '2030-01-05T01:00+01:00' })).toEqual([ADMIN, BOB]);
  expect(await readersAt({ revision: 4 })).toEqual([ADMIN, ANA, BOB]);
  expect(await readersAt({})).toEqual([ADMIN]);
});

test('before the facts were recorded there is no record, which is not nobody', async () => {
  const { ask } = await history();
  for (const at of ['2029-06-01', '2030-01-01T12:00:00Z']) {
    await expect(ask(ADMIN, 'whoCan', { ...READERS, at })).rejects.toMatchObject({
      code: 'NOT_FOUND',
      message: expect.stringContaining('no record'),
    });
  }
  await expect(ask(ADMIN, 'whoCan', { ...READERS, at: '2030-01-03T12:00:00' })).rejects.toThrow('offset');
});

test("today's rights decide, and for a dropped object those on its container", async () => {
  const { ask, run } = await history();
  const then = { ...READERS, revision: 4 };
  await expect(ask(BOB, 'check', then)).rejects.toMatchObject({ code: 'NOT_FOUND' });
  expect(namesIn(await ask(BOB, 'reach', { privilege: 'SELECT', revision: 4 }))).toEqual([]);
  await run(
    'DROP TABLE shop.sales.orders; CREATE USER `new@example.com`; GRANT READ METADATA ON SCHEMA shop.sales TO `new@example.com`',
  );
  expect(namesIn(await ask('new@example.com', 'whoCan', then))).toEqual([ADMIN, ANA, BOB]);
  await expect(ask(ANA, 'whoCan', then)).rejects.toMatchObject({ code: 'NOT_FOUND' });
});

test('the difference between two times includes what merely expired', async () => {
  const { ask } = await history();
  const between = async (from: string, to?: string) =>
    (await ask(ADMIN, 'difference', { from, to })).items.map(({ principal, change }) => `${principal} ${change}`);
  expect(await between('2030-01-02', '2030-01-04')).toEqual([`${ANA} gains`, `${BOB} gains`]);
  expect(await between('2030-01-04', '2030-01-05')).toEqual([`${ANA} loses`]);
  expect(await between('2030-01-02')).toEqual([]);
});
