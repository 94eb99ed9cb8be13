import { expect, test } from 'vitest';
import { lookUp } from '@/lib/evaluator/names';
import { whoCan } from '@/lib/evaluator/who-can';
import { read } from '@/lib/gate/gate';
import { metastoreAfter } from './testing';

const users = (from: number, to: number) =>
  Array.from({ length: to - from }, (_, at) => `\`u${from + at}@example.com\``);
const created = (count: number) =>
  users(0, count)
    .map((user) => `CREATE USER ${user};`)
    .join('');
const group = (name: string, from: number, to: number) =>
  `CREATE GROUP ${name}; ALTER GROUP ${name} ADD USER ${users(from, to).join()};`;
const SCHEMAS = ['bare', 'entered', 'read', 'written', 'owned'].map((name) => `shop.${name}`);
const tablesIn = (schema: string) =>
  ['plain', 'read', 'written', 'both', 'owned', 'open'].map((name) => `${schema}.${name}`);
const TABLES = SCHEMAS.flatMap(tablesIn);
const filled = (schema: string) => `CREATE SCHEMA ${schema};
  ${tablesIn(schema)
    .map((table) => `CREATE TABLE ${table} (id INT);`)
    .join('')}
  GRANT SELECT ON TABLE ${schema}.read TO readers; GRANT MODIFY ON TABLE ${schema}.written TO writers;
  GRANT SELECT ON TABLE ${schema}.both TO readers; GRANT MODIFY ON TABLE ${schema}.both TO writers;
  ALTER TABLE ${schema}.owned OWNER TO writers; GRANT SELECT ON TABLE ${schema}.open TO \`account users\`;`;

// The laws draw worlds of a few people, and past 200 the census of everyone is used.
test('for a large group, a preview equals what saving does, whatever each schema and table grants by itself', async () => {
  const { preview, run, caller } = await metastoreAfter(`CREATE CATALOG shop; DROP SCHEMA shop.default;
    ${created(260)}
    ${group('many', 0, 220)} ${group('readers', 200, 240)} ${group('writers', 190, 210)} ${group('inside', 5, 260)}
    ${group('visitors', 100, 205)} ${SCHEMAS.map(filled).join('')}
    GRANT USE CATALOG ON CATALOG shop TO inside; GRANT USE SCHEMA ON SCHEMA shop.entered TO inside;
    GRANT USE SCHEMA ON SCHEMA shop.read TO visitors; GRANT SELECT ON SCHEMA shop.read TO writers;
    GRANT SELECT ON SCHEMA shop.read TO ${users(101, 102)};
    GRANT USE SCHEMA, MODIFY ON SCHEMA shop.written TO visitors; GRANT SELECT ON SCHEMA shop.written TO readers;
    ALTER SCHEMA shop.owned OWNER TO visitors`);
  const privileges = ['SELECT', 'MODIFY', 'APPLY TAG', 'MANAGE', 'READ METADATA'] as const;
  const access = async () =>
    read(await caller(), ({ viewer, state }) =>
      TABLES.flatMap((name) =>
        privileges.flatMap((privilege) =>
          whoCan(viewer.context, privilege, lookUp(state, { kind: 'TABLE', name })).map(
            (person) => `${person.name} ${privilege} ${name}`,
          ),
        ),
      ),
    );

  for (const change of [
    'GRANT SELECT ON CATALOG shop TO many',
    'GRANT USE SCHEMA ON CATALOG shop TO many',
    'REVOKE SELECT ON CATALOG shop FROM many',
    'GRANT USE CATALOG, SELECT, MODIFY ON CATALOG shop TO many',
    'ALTER GROUP writers ADD GROUP many',
    'REVOKE ALL PRIVILEGES ON CATALOG shop FROM many; GRANT MANAGE ON CATALOG shop TO visitors',
    'REVOKE USE CATALOG ON CATALOG shop FROM inside',
  ]) {
    const [impact, before] = [await preview(change, undefined, Infinity), new Set(await access())];
    await run(change);
    const after = new Set(await access());
    const right = [
      ...[...after].filter((row) => !before.has(row)).map((row) => `gains ${row}`),
      ...[...before].filter((row) => !after.has(row)).map((row) => `loses ${row}`),
    ];
    const { items, total } = impact.detail;
    const rows = items
      .filter(({ kind }) => kind === 'TABLE')
      .map((row) => `${row.change} ${row.principal} ${row.privilege} ${row.name}`);
    expect(right.length, change).toBeGreaterThan(0);
    expect(rows.sort(), change).toEqual(right.sort());
    expect(total, change).toBe(items.length);
    const people = (way: string) => new Set(items.filter((row) => row.change === way).map((row) => row.principal)).size;
    expect([impact.principalsGaining, impact.principalsLosing], change).toEqual([people('gains'), people('loses')]);
  }
});

test('a table that thousands own or are granted is counted like any other', async () => {
  const { preview } = await metastoreAfter(`CREATE CATALOG shop; CREATE SCHEMA shop.sales;
    ${created(5200)} ${group('many', 0, 5200)} ${group('most', 100, 5200)}
    CREATE TABLE shop.sales.plain (id INT); CREATE TABLE shop.sales.owned (id INT);
    CREATE TABLE shop.sales.written (id INT); GRANT USE CATALOG, USE SCHEMA ON CATALOG shop TO many;
    ALTER TABLE shop.sales.owned OWNER TO most; GRANT MODIFY ON TABLE shop.sales.written TO most`);
  const { items } = await preview('GRANT SELECT ON CATALOG shop TO many');
  expect(items.map(({ name, privilege, gaining }) => `${name} ${privilege} ${gaining.total}`).sort()).toEqual([
    'shop.sales.owned SELECT 100',
    'shop.sales.plain SELECT 5200',
    'shop.sales.written MODIFY 5100',
    'shop.sales.written SELECT 5200',
  ]);
});
