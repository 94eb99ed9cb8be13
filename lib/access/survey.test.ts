import { expect, test } from 'vitest';
import { lookUp } from '@/lib/evaluator/names';
import { write } from '@/lib/gate/gate';
import { previewOf } from './preview';
import { ANA, BOB, metastoreAfter, SHOP } from './testing';

const TWO_TABLES = `${SHOP} CREATE TABLE shop.sales.refunds (id INT);
  CREATE GROUP team; ALTER GROUP team ADD USER \`${ANA}\`, \`${BOB}\`;
  GRANT USE CATALOG, USE SCHEMA ON CATALOG shop TO team;`;
const rowsOf = ({ detail }) => detail.items.map((row) => `${row.principal} ${row.change} ${row.name}`).sort();

test('someone who reads one table already still gains by the other, unless they own that', async () => {
  const { preview, run } = await metastoreAfter(`${TWO_TABLES}
    GRANT SELECT ON TABLE shop.sales.orders TO \`${ANA}\`; GRANT SELECT ON TABLE shop.sales.refunds TO \`${BOB}\``);
  const grant = 'GRANT SELECT ON SCHEMA shop.sales TO team';
  const both = await preview(grant);
  expect(both.principalsGaining).toBe(2);
  expect(rowsOf(both)).toEqual([`${ANA} gains shop.sales.refunds`, `${BOB} gains shop.sales.orders`]);

  await run(`ALTER TABLE shop.sales.refunds OWNER TO \`${ANA}\``);
  expect(rowsOf(await preview(grant))).toEqual([`${BOB} gains shop.sales.orders`]);
});

test('a table that moves, as one can upstream, gains the readers and the recipients of its new schema', async () => {
  const { caller } = await metastoreAfter(`${TWO_TABLES} CREATE SCHEMA shop.open; CREATE SCHEMA shop.closed;
    GRANT SELECT ON SCHEMA shop.open TO \`${ANA}\`;
    CREATE SHARE feed; CREATE RECIPIENT acme; ALTER SHARE feed ADD SCHEMA shop.open;
    GRANT SELECT ON SHARE feed TO RECIPIENT acme`);
  const plan = (draft) => {
    for (const [table, schema] of Object.entries({ orders: 'closed', refunds: 'open' })) {
      const parentId = lookUp(draft.state, { kind: 'SCHEMA', name: `shop.${schema}` }).id;
      draft.edit('securable', lookUp(draft.state, { kind: 'TABLE', name: `shop.sales.${table}` }), { parentId });
    }
    return previewOf(draft, { limit: 10 });
  };
  const { result } = await write(await caller(), plan, { dryRun: true });
  expect(rowsOf(result)).toEqual([`${ANA} gains shop.sales.refunds`]);
  expect(result.recipientsGaining).toEqual(['acme']);
});

test('a catalog that stops being foreign, as one can upstream, wakes the grants to write in it', async () => {
  const { caller } = await metastoreAfter(
    `${TWO_TABLES} GRANT SELECT, MODIFY ON TABLE shop.sales.orders TO \`${ANA}\``,
  );
  const turn = (subtype: string) => (draft) => {
    draft.edit('securable', lookUp(draft.state, { kind: 'CATALOG', name: 'shop' }), { subtype });
    return previewOf(draft, { limit: 100 });
  };
  const anaAfter = async (subtype: string) =>
    rowsOf((await write(await caller(), turn(subtype))).result).filter((row) => row.startsWith(ANA));
  expect(await anaAfter('FOREIGN')).toEqual([`${ANA} loses shop.sales.orders`]);
  expect(await anaAfter('STANDARD')).toEqual([`${ANA} gains shop.sales.orders`]);
});
