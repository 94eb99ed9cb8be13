import { expect, test } from 'vitest';
import { ADMIN, ANA, BOB, metastoreAfter, namesIn, ORDERS, SHOP } from '@/lib/access/testing';

const READER = `GRANT USE CATALOG, USE SCHEMA ON CATALOG shop TO \`${ANA}\`; GRANT SELECT ON TABLE shop.sales.orders TO \`${ANA}\`;`;

test('the tree shows each caller what it sees, and marks what it only browses', async () => {
  const { ask, run } = await metastoreAfter(`${SHOP} CREATE TABLE shop.sales.salaries (id INT); ${READER}`);
  const parent = { kind: 'SCHEMA', name: 'shop.sales' };
  expect(await ask(ANA, 'children', { parent })).toMatchObject({
    total: 1,
    items: [{ name: ORDERS.name, browseOnly: false }],
  });
  await expect(ask(BOB, 'children', { parent })).rejects.toMatchObject({ code: 'NOT_FOUND' });
  await run('GRANT BROWSE ON CATALOG shop TO `account users`');
  expect((await ask(ANA, 'children', { parent })).items.map(({ browseOnly }) => browseOnly)).toEqual([false, true]);
});

test('a cursor keeps its place while the list changes', async () => {
  const { ask, run } = await metastoreAfter(['b', 'c', 'd'].map((name) => `CREATE TABLE ${name} (id INT);`).join(''));
  const parent = { kind: 'SCHEMA', name: 'main.default' };
  const first = await ask(ADMIN, 'children', { parent, limit: 2 });
  await run('CREATE TABLE a (id INT); DROP TABLE c');
  const second = await ask(ADMIN, 'children', { parent, limit: 2, cursor: first.next });
  expect([...namesIn(first), ...namesIn(second)]).toEqual(['main.default.b', 'main.default.c', 'main.default.d']);
  expect(second.next).toBeNull();
  await expect(ask(ADMIN, 'children', { parent, cursor: '!' })).rejects.toMatchObject({ code: 'INVALID' });
});

test('someone who cannot read metadata gets only their own grants and access, and is told so', async () => {
  const { ask } = await metastoreAfter(`${SHOP} ${READER} GRANT SELECT ON SCHEMA shop.sales TO \`${BOB}\``);
  expect(await ask(ANA, 'permissions', ORDERS)).toMatchObject({ limited: true, items: [{ name: ANA }] });
  expect(await ask(ANA, 'effectiveAccess', ORDERS)).toMatchObject({ limited: true, items: [{ name: ANA }] });
  await expect(ask(ANA, 'whoCan', { privilege: 'SELECT', ...ORDERS })).rejects.toMatchObject({
    code: 'PERMISSION_DENIED',
  });
  await expect(ask(ANA, 'check', { principal: BOB, privilege: 'SELECT', ...ORDERS })).rejects.toMatchObject({
    code: 'PERMISSION_DENIED',
  });

  const all = await ask(ADMIN, 'permissions', ORDERS);
  expect(all.items.map(({ name, grants }) => [name, grants[0].inherited])).toEqual([
    [ANA, false],
    [BOB, true],
  ]);
  const { items } = await ask(ADMIN, 'effectiveAccess', ORDERS);
  expect(items.map(({ name, cells }) => [name, cells[0]])).toEqual([
    [ADMIN, 'allowed'],
    [ANA, 'allowed'],
    [BOB, 'blocked'],
  ]);
  const readers = { ...ORDERS, who: 'readers' };
  expect(await ask(ADMIN, 'effectiveAccess', readers)).toMatchObject({
    counts: { holders: 3, readers: 2 },
    items: [{ name: ADMIN }, { name: ANA }],
  });
  expect(await ask(ANA, 'effectiveAccess', readers)).toMatchObject({ counts: null, items: [{ name: ANA }] });
});

test('readers come with their routes to the data, a hundred at a time', async () => {
  const team = Array.from({ length: 101 }, (_, index) => `\`p${index}@example.com\``);
  const { ask } = await metastoreAfter(`${SHOP} ${READER} ${team.map((name) => `CREATE USER ${name};`).join('')}
    CREATE GROUP team; ALTER GROUP team ADD USER \`${ANA}\`, ${team.join(', ')};
    GRANT USE CATALOG, USE SCHEMA, SELECT ON CATALOG shop TO team; GRANT SELECT ON SCHEMA shop.sales TO \`${BOB}\``);
  const { items } = await ask(ADMIN, 'effectiveAccess', { ...ORDERS, include: 'routes', limit: 500 });
  const routesOf = (name: string) =>
    items.find((row) => row.name === name).routes?.map(({ chain, on }) => [chain.at(-1).name, on.name]);
  expect(items).toHaveLength(100);
  expect(routesOf(ANA).sort()).toEqual([
    [ANA, ORDERS.name],
    ['team', 'shop'],
  ]);
  expect(routesOf(BOB)).toBeUndefined();
});

test('search matches the starts of words in names, comments, columns and tags, among what the caller sees', async () => {
  const { ask } = await metastoreAfter(`${SHOP} ${READER}
    CREATE TABLE shop.sales.by_comment (id INT) COMMENT 'Orders, late ones';
    CREATE TABLE shop.sales.by_column (order_id INT);
    CREATE TABLE shop.sales.by_tag (id INT); ALTER TABLE shop.sales.by_tag SET TAGS ('topic' = 'ordering');
    CREATE TABLE shop.sales.borders (id INT); CREATE TABLE main.default.orders (id INT);`);
  const { items, total } = await ask(ADMIN, 'search', { q: 'ORDER' });
  expect(total).toBe(5);
  expect(items.map(({ matched }) => matched.text)).toEqual([
    'orders',
    'orders',
    'Orders, late ones',
    'topic: ordering',
    'order_id',
  ]);
  expect(await ask(ANA, 'search', { q: 'order' })).toMatchObject({ total: 1, items: [ORDERS] });
  expect(namesIn(await ask(ADMIN, 'search', { q: 'main.default.orders' }))).toEqual(['main.default.orders']);
  expect((await ask(ADMIN, 'search', { q: '%' })).total).toBe(0);
});

test('a column of the very name comes before a comment that has its words', async () => {
  const { ask } = await metastoreAfter(`CREATE TABLE adverts (id INT) COMMENT 'A list with the price of each';
    CREATE TABLE products (list_price INT) COMMENT 'The price book'`);
  expect((await ask(ADMIN, 'search', { q: 'list_price' })).items).toMatchObject([
    { name: 'main.default.products', matched: { field: 'column', text: 'list_price' } },
    { name: 'main.default.adverts' },
  ]);
});

test('a search total is exact up to 1,000 and a lower bound beyond, and the pages go on to the end', async () => {
  const create = (from: number, to: number) =>
    Array.from({ length: to - from }, (_, at) => ({
      type: 'create' as const,
      kind: 'TABLE' as const,
      name: `main.default.log_${from + at}`,
    }));
  const { ask, run } = await metastoreAfter('');
  await run(create(0, 1000));
  expect(await ask(ADMIN, 'search', { q: 'log' })).toMatchObject({ total: 1000, totalIsLowerBound: false });
  await run(create(1000, 1005));
  const first = await ask(ADMIN, 'search', { q: 'log', limit: 1000 });
  expect(first).toMatchObject({ total: 1000, totalIsLowerBound: true });
  const second = await ask(ADMIN, 'search', { q: 'log', limit: 1000, cursor: first.next });
  expect(second).toMatchObject({ total: 1005, totalIsLowerBound: false, next: null });
  expect(new Set([...namesIn(first), ...namesIn(second)]).size).toBe(1005);

  await run(`GRANT USE SCHEMA ON SCHEMA main.default TO \`${ANA}\`; GRANT SELECT ON log_0 TO \`${ANA}\`; GRANT SELECT ON log_1004 TO \`${ANA}\`;
    CREATE SCHEMA main.other; CREATE TABLE main.other.log_book (id INT)`);
  expect(namesIn(await ask(ANA, 'search', { q: 'log' }))).toEqual(['main.default.log_0', 'main.default.log_1004']);
  expect(namesIn(await ask(ADMIN, 'search', { q: 'other.log' }))).toEqual(['main.other.log_book']);
});
