import { expect, test } from 'vitest';
import { ADMIN, ANA, ana, BOB, bob, openShop } from '@/lib/history/testing';
import { graphInput, lineageGraph } from './graph';
import { lineageQuestion } from './lineage';

const graphQuestion = { input: graphInput, run: lineageGraph };
const table = (name) => ({ kind: 'TABLE', name });
const ORDERS = table('shop.sales.orders');
const lines = ({ items }) =>
  items.map(
    ({ level, from, relation, to, broken }) => `${level} ${from.name} ${relation} ${to.name}${broken ? ' !' : ''}`,
  );

async function setUp() {
  const shop = await openShop();
  await shop.run(`
    GRANT ALL PRIVILEGES ON CATALOG shop TO \`${ADMIN}\`;
    CREATE VIEW shop.sales.daily AS SELECT * FROM shop.sales.orders JOIN secret.default.salaries;
    CREATE VIEW secret.default.middle AS SELECT * FROM shop.sales.daily;
    CREATE VIEW shop.default.report AS SELECT * FROM secret.default.middle;
    CREATE FUNCTION shop.default.total() RETURNS INT RETURN (SELECT count(*) FROM shop.sales.orders);
    CREATE SHARE out; CREATE RECIPIENT partner; ALTER SHARE out ADD SCHEMA shop.default;
    GRANT SELECT ON SHARE out TO RECIPIENT partner`);
  const object = { kind: 'EXTERNAL METADATA', name: 'tills' };
  await shop.run([
    { type: 'create', ...object },
    { type: 'setLineage', object, direction: 'DOWNSTREAM', other: ORDERS, present: true },
  ]);
  return shop;
}

test('follows sources, dependants, shares, recipients and external metadata, page by page', async () => {
  const { ask } = await setUp();
  const whole = await ask(ADMIN, lineageQuestion, ORDERS);
  expect(lines(whole)).toEqual([
    '1 tills feeds shop.sales.orders',
    '1 shop.sales.orders is read by shop.default.total',
    '1 shop.sales.orders is read by shop.sales.daily',
    '2 shop.sales.daily is read by secret.default.middle',
    '3 secret.default.middle is read by shop.default.report',
    '4 shop.default.report is, with its schema, in out',
    '5 out is shared with partner',
  ]);
  expect(whole).toMatchObject({ total: 7, limited: false, partial: false });
  const { next } = await ask(ADMIN, lineageQuestion, { ...ORDERS, limit: 5 });
  expect(lines(await ask(ADMIN, lineageQuestion, { ...ORDERS, cursor: next }))).toEqual(lines(whole).slice(5));
  expect((await ask(ADMIN, lineageQuestion, { ...ORDERS, direction: 'downstream', depth: 1 })).total).toBe(2);
  expect(lines(await ask(ADMIN, lineageQuestion, { kind: 'RECIPIENT', name: 'partner' }))).toEqual([
    '1 out is shared with partner',
    '2 shop.default is in out',
  ]);
  expect(await ask(ADMIN, graphQuestion, ORDERS)).toMatchObject({ nodes: { length: 8 }, edges: { length: 7 } });
});

test('is the same whether a hidden object is there, dropped or never was, and keeps a routine’s body', async () => {
  const { ask, run } = await setUp();
  await run(`GRANT BROWSE ON CATALOG shop TO ${bob}`);
  const daily = table('shop.sales.daily');
  const asked = () => Promise.all([lineageQuestion, graphQuestion].map((each) => ask(BOB, each, daily)));
  const answers = await asked();
  expect(answers[0]).toMatchObject({ total: 1, limited: true });
  expect(answers[1].nodes).toEqual([daily, ORDERS].map(({ name }) => expect.objectContaining({ name, more: 0 })));
  await run('DROP TABLE secret.default.salaries');
  expect(await asked()).toEqual(answers);
  await run('DROP VIEW secret.default.middle; ALTER VIEW shop.sales.daily AS SELECT * FROM shop.sales.orders');
  expect(await asked()).toEqual(answers);

  const total = { kind: 'FUNCTION', name: 'shop.default.total' };
  expect((await ask(BOB, lineageQuestion, total)).total).toBe(0);
  expect(lines(await ask(BOB, lineageQuestion, ORDERS))).toEqual(['1 shop.sales.orders is read by shop.sales.daily']);
  await run(`GRANT USE SCHEMA, EXECUTE ON SCHEMA shop.default TO ${bob}`);
  expect(lines(await ask(BOB, lineageQuestion, total))).toEqual(['1 shop.sales.orders is read by shop.default.total']);
  await expect(ask(BOB, graphQuestion, { kind: 'SHARE', name: 'out' })).rejects.toMatchObject({ code: 'NOT_FOUND' });
});

test('marks the edges along which nothing flows', async () => {
  const { ask, run } = await setUp();
  await run(`ALTER VIEW shop.sales.daily OWNER TO ${ana}`);
  expect(lines(await ask(ADMIN, lineageQuestion, table('shop.sales.daily')))).toEqual([
    '1 secret.default.salaries is read by shop.sales.daily !',
    '1 shop.sales.orders is read by shop.sales.daily',
    '2 tills feeds shop.sales.orders',
    '1 shop.sales.daily is read by secret.default.middle !',
    '2 secret.default.middle is read by shop.default.report !',
    '3 shop.default.report is, with its schema, in out !',
    '4 out is shared with partner',
  ]);
  await run('DROP TABLE shop.sales.orders; DROP TABLE secret.default.salaries');
  const upstream = await ask(ANA, lineageQuestion, { ...table('shop.sales.daily'), direction: 'upstream' });
  expect(upstream.items).toMatchObject([
    { from: { ...ORDERS, dropped: true }, broken: expect.stringContaining('shop.sales.orders was dropped') },
  ]);
});

test('the graph is bounded, and says where there is more', async () => {
  const { ask, run } = await openShop();
  const views = (count, sourceOf) =>
    Array.from({ length: count }, (_, index) => sourceOf(index))
      .map(([name, source]) => `CREATE VIEW shop.sales.${name} AS SELECT * FROM shop.sales.${source};`)
      .join('');
  await run(
    views(20, (index) => [`wide${index}`, 'orders']),
    ANA,
  );
  await run(
    views(8, (index) => [`deep${index}`, index === 0 ? 'wide0' : `deep${index - 1}`]),
    ANA,
  );
  const { nodes } = await ask(ANA, graphQuestion, ORDERS);
  expect(nodes).toHaveLength(13);
  expect(nodes.filter(({ more }) => more > 0)).toMatchObject([
    { name: 'shop.sales.orders', more: 12 },
    { name: 'shop.sales.deep3', more: 1 },
  ]);
  expect((await ask(ANA, lineageQuestion, ORDERS)).total).toBe(28);
});
