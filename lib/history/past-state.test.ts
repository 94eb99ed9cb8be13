import { expect, test } from 'vitest';
import { lookUp } from '@/lib/evaluator/names';
import { read, write } from '@/lib/gate/gate';
import { stateAt } from './past-state';
import { ANA, openShop } from './testing';

const ORDERS = { kind: 'TABLE', name: 'shop.sales.orders' };

test('a far past is the same from either end of the log, is read once, and holds still', async () => {
  const { caller, run } = await openShop();
  const addTables = async (prefix: string, count: number) => {
    const { revision } = await write(await caller(), (draft) => {
      const { id, ...orders } = lookUp(draft.state, ORDERS);
      for (let at = 0; at < count; at++) draft.add('securable', { ...orders, name: `${prefix}${at}` });
    });
    return revision;
  };
  const early = await run(
    'ALTER TABLE shop.sales.orders RENAME TO shop.sales.old; CREATE TABLE shop.sales.orders (id INT)',
    ANA,
  );
  const middle = await addTables('a', 5200);
  await run('DROP TABLE shop.sales.old');
  await addTables('b', 5001);
  const tablesAt = async (revision: number) => {
    const past = await read(await caller(), (reader) => stateAt(reader, revision));
    expect(past.revision).toBe(revision);
    return past.childrenOf(lookUp(past, ORDERS).parentId);
  };
  const namesAt = async (revision: number) => (await tablesAt(revision)).map(({ name }) => name);

  expect(await namesAt(early)).toEqual(['old', 'orders']);
  const [first, second] = await Promise.all([tablesAt(middle), tablesAt(middle)]);
  expect([first.length, ...first.slice(-2).map(({ name }) => name)]).toEqual([5202, 'old', 'orders']);
  expect(second).toBe(first);

  await run('DROP TABLE shop.sales.a7');
  expect(await tablesAt(middle)).toBe(first);
  expect(await namesAt(early - 1)).toEqual(['orders']);
  expect(await tablesAt(middle)).toEqual(first);
});
