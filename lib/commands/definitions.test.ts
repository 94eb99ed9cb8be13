import { expect, test } from 'vitest';
import { metastoreAfter, SHOP } from '@/lib/access/testing';
import { lookUp } from '@/lib/evaluator/names';
import { write } from '@/lib/gate/gate';

test('a view in a chain can be replaced over the same source, and never over one that reads it', async () => {
  const view = (name: string, ...sources: string[]) =>
    `VIEW shop.sales.${name} AS SELECT * FROM ${sources.map((source) => `shop.sales.${source}`).join()}`;
  const { run, caller } = await metastoreAfter(
    `${SHOP} CREATE ${view('a', 'orders')}; CREATE ${view('b', 'a')}; CREATE ${view('c', 'b')}`,
  );
  for (const verb of ['CREATE OR REPLACE', 'ALTER']) {
    await run(`${verb} ${view('a', 'orders')}; ${verb} ${view('b', 'a')}`);
    await expect(run(`${verb} ${view('a', 'orders', 'c')}`)).rejects.toThrow('would reach itself');
    await expect(run(`${verb} ${view('b', 'b')}`)).rejects.toThrow('would reach itself');
  }

  // A cycle as a sync can bring it. Stored results make it readable, and still no replacement may keep it.
  await run(`CREATE MATERIALIZED ${view('m', 'c')}`);
  await write(await caller(), (draft) => {
    const idOf = (name: string) => lookUp(draft.state, { kind: 'TABLE', name: `shop.sales.${name}` }).id;
    draft.add('source', { securableId: idOf('a'), targetId: idOf('m'), privilege: 'SELECT', lostName: null });
  });
  for (const verb of ['CREATE OR REPLACE', 'ALTER'])
    await expect(run(`${verb} ${view('b', 'a')}`)).rejects.toThrow('would reach itself');
});
