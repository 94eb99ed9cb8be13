import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { bootstrap } from '@/lib/commands/bootstrap';
import { MemoryMetastore } from '@/lib/commands/memory-metastore';
import { runCommand } from '@/lib/commands/run';
import { requirePrincipal } from '@/lib/evaluator/names';
import { INFORMATION_VIEWS } from './answers/information-views';
import { runScript } from './run';

async function metastoreWith(script = '') {
  const metastore = new MemoryMetastore(() => Date.parse('2030-01-01'));
  await metastore.write({ principalId: null, door: 'setup' }, (draft) => bootstrap(draft, 'admin@example.com'));
  const run = async (text, { as = 'admin@example.com', ...options } = {}) => {
    const author = { principalId: requirePrincipal(metastore.state, as).id, door: 'cli' };
    return (await metastore.write(author, (draft) => runScript(draft, text, options))).result.results;
  };
  await run(script);
  return { metastore, run, rows: async (text, as?) => (await run(text, { as })).at(-1).rows };
}

const SHOP = `
  CREATE USER \`ana@example.com\`; CREATE GROUP analysts; ALTER GROUP analysts ADD USER \`ana@example.com\`;
  CREATE CATALOG shop COMMENT 'Retail'; USE CATALOG shop; CREATE SCHEMA sales; CREATE SCHEMA pay; USE sales;
  CREATE TABLE orders (id INT COMMENT 'key', Total DECIMAL(10, 2)) COMMENT 'Each sale'; CREATE TABLE refunds (id INT);
  CREATE TABLE pay.salaries (id INT); CREATE MATERIALIZED VIEW top AS SELECT * FROM pay.salaries; CREATE VOLUME files;
  CREATE FUNCTION twice(x INT) RETURNS INT RETURN x * 2;
  GRANT USE CATALOG ON CATALOG shop TO analysts; GRANT USE SCHEMA, READ VOLUME ON SCHEMA sales TO analysts;
  GRANT SELECT ON orders TO analysts; GRANT SELECT ON top TO \`ana@example.com\`; GRANT MODIFY ON SCHEMA pay TO analysts`;
const ANA = 'ana@example.com';

test('the sample notebook runs, with the hook making the group that it names', async () => {
  const { metastore } = await metastoreWith();
  const { result } = await metastore.write({ principalId: 3, door: 'cli' }, (draft) =>
    runScript(draft, readFileSync('examples/notebook.sql', 'utf8'), {
      params: { catalog: 'fleet_prod' },
      beforeCommand: ({ grantee }) =>
        grantee && runCommand(draft, { type: 'createPrincipal', kind: 'GROUP', name: grantee, ifNotExists: true }),
    }),
  );
  expect(result.results.filter(({ skipped }) => skipped)).toEqual([
    { columns: [], rows: [], line: 21, skipped: { what: 'INSERT INTO' } },
  ]);
  expect(result.results.at(-1).rows).toEqual([['fleet-readers', 'SELECT', 'SCHEMA', 'fleet_prod.silver']]);
});

test("an error has its statement's position, and nothing before it is saved", async () => {
  const { run, rows } = await metastoreWith();
  await expect(run('CREATE CATALOG a;\n  DROP TABLE absent')).rejects.toMatchObject({
    code: 'NOT_FOUND',
    position: { line: 2, column: 3 },
  });
  expect(await rows('SHOW CATALOGS')).toEqual([['main', 'CATALOG', 'admin@example.com']]);
});

test('USE CATALOG goes back to the schema default, and each script starts in main.default', async () => {
  const { run, rows } = await metastoreWith(`${SHOP}; USE CATALOG shop; CREATE TABLE a (id INT)`);
  await run('CREATE TABLE b (id INT); USE shop.pay; ALTER TABLE main.default.b RENAME TO c');
  expect(
    await rows("SELECT table_catalog, table_name FROM information_schema.tables WHERE table_schema = 'default'"),
  ).toEqual([
    ['main', 'c'],
    ['shop', 'a'],
  ]);
});

test('a suggestion names only what the caller sees', async () => {
  const { run } = await metastoreWith(SHOP);
  await expect(run('USE CATALOG shpo', { as: ANA })).rejects.toThrow('Did you mean shop?');
  await expect(run('DESCRIBE shop.sales.refund')).rejects.toThrow('Did you mean shop.sales.refunds?');
  await expect(run('DESCRIBE shop.sales.refund', { as: ANA })).rejects.toThrow(/you can see\.$/);
  await expect(run('GRANT SELCT ON shop.sales.orders TO analysts')).rejects.toThrow('Did you mean SELECT?');
});

test('a table made from a temporary view needs what that view reads', async () => {
  const { run } = await metastoreWith(`${SHOP}; GRANT CREATE TABLE ON SCHEMA sales TO analysts`);
  const copy = (table) =>
    `USE shop.sales; CREATE TEMP VIEW t AS SELECT * FROM ${table}; CREATE TABLE copy AS SELECT * FROM t; DROP VIEW t`;
  await expect(run(copy('refunds'), { as: ANA })).rejects.toThrow('no table shop.sales.refunds');
  expect((await run(copy('orders'), { as: ANA })).map(({ skipped }) => Boolean(skipped))).toEqual([
    false,
    true,
    false,
    true,
  ]);
});

test('listings hold what the caller sees, narrowed by a pattern and cut at the row limit', async () => {
  const { run, rows } = await metastoreWith(SHOP);
  const names = async (text, as?) => (await rows(text, as)).map(([name]) => name);
  expect(await names('SHOW TABLES IN shop.sales', ANA)).toEqual(['orders', 'top']);
  expect(await names("USE shop.sales; SHOW TABLES LIKE 'R*s|%op'")).toEqual(['refunds', 'top']);
  expect(await names('SHOW VIEWS IN shop.sales')).toEqual(['top']);
  expect(await names('SHOW GROUPS')).toEqual(['account users', 'analysts']);
  for (const text of ['SHOW SCHEMAS IN shop', 'SELECT * FROM information_schema.tables']) {
    expect((await run(text, { rowLimit: 2 }))[0]).toMatchObject({ rows: { length: 2 }, truncated: true });
  }
  expect((await run('SELECT * FROM information_schema.tables LIMIT 2', { rowLimit: 2 }))[0].truncated).toBeUndefined();
});

test('DESCRIBE gives columns, and no query whose sources are hidden', async () => {
  const { rows } = await metastoreWith(SHOP);
  expect(await rows('DESCRIBE shop.sales.orders', ANA)).toEqual([
    ['id', 'INT', 'key'],
    ['Total', 'DECIMAL(10, 2)', null],
  ]);
  expect(String(await rows('DESCRIBE EXTENDED shop.sales.top'))).toContain('salaries');
  expect(String(await rows('DESCRIBE EXTENDED shop.sales.top', ANA))).not.toContain('salaries');
});

describe('information_schema', () => {
  test.each([
    [
      'catalog_name, comment FROM system.information_schema.catalogs',
      [
        ['main', null],
        ['shop', 'Retail'],
      ],
    ],
    ['schema_name FROM shop.information_schema.schemata', [['sales']]],
    [
      'table_name, table_type FROM information_schema.tables',
      [
        ['orders', 'MANAGED'],
        ['top', 'MATERIALIZED_VIEW'],
      ],
    ],
    ["table_name FROM information_schema.tables WHERE table_schema = 'pay' AND table_name = 'salaries'", []],
    [
      "column_name, data_type FROM information_schema.columns WHERE TABLE_NAME = 'Orders' AND ordinal_position = 1",
      [['Total', 'DECIMAL']],
    ],
    [
      'grantee, privilege_type, inherited_from FROM information_schema.volume_privileges',
      [['analysts', 'READ_VOLUME', 'SCHEMA']],
    ],
    ['table_name, inherited_from FROM information_schema.table_privileges LIMIT 1', [['orders', 'NONE']]],
    ['* FROM information_schema.routines', []],
    ['* FROM information_schema.tables LIMIT 0', []],
  ])('SELECT %s', async (query, expected) => {
    const { rows } = await metastoreWith(SHOP);
    expect(await rows(`SELECT ${query}`, ANA)).toEqual(expected);
  });

  test('an equality gives exactly the rows of the whole view that have that value', async () => {
    const { run, rows } = await metastoreWith(`${SHOP}; GRANT READ METADATA ON METASTORE TO \`ana@example.com\`;
      GRANT EXECUTE ON CATALOG shop TO analysts; ALTER TABLE refunds OWNER TO analysts`);
    let compared = 0;
    for (const view of INFORMATION_VIEWS.keys()) {
      const [all] = await run(`SELECT * FROM information_schema.${view}`);
      for (const [index, column] of all.columns.entries()) {
        for (const value of new Set(all.rows.map((row) => row[index]).filter((cell) => cell !== null))) {
          const found = await rows(`SELECT * FROM information_schema.${view} WHERE ${column} = '${value}'`);
          expect(found, `${view}.${column} = ${value}`).toEqual(all.rows.filter((row) => row[index] === value));
          compared++;
        }
      }
    }
    expect(compared).toBeGreaterThan(100);
  });

  test('a mistyped view or column gets a suggestion', async () => {
    const { run } = await metastoreWith();
    await expect(run('SELECT * FROM information_schema.tabels')).rejects.toThrow('Did you mean tables?');
    await expect(run('SELECT table_nam FROM information_schema.tables')).rejects.toThrow('Did you mean table_name?');
  });
});
