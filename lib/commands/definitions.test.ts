import { expect, test } from 'vitest';
import { metastoreAfter, SHOP } from '@/lib/access/testing';

test('a view in a chain can be replaced over the same source, and never over one that reads it', async () => {
  const view = (name: string, ...sources: string[]) =>
    `VIEW shop.sales.${name} AS SELECT * FROM ${sources.map((source) => `shop.sales.${source}`).join()}`;
  const { run } = await metastoreAfter(
    `${SHOP} CREATE ${view('a', 'orders')}; CREATE ${view('b', 'a')}; CREATE ${view('c', 'b')}`,
  );
  for (const verb of ['CREATE OR REPLACE', 'ALTER']) {
    await run(`${verb} ${view('a', 'orders')}; ${verb} ${view('b', 'a')}`);
    await expect(run(`${verb} ${view('a', 'orders', 'c')}`)).rejects.toThrow('would reach itself');
    await expect(run(`${verb} ${view('b', 'b')}`)).rejects.toThrow('would reach itself');
  }
});
