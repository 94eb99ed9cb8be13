import { expect, test } from 'vitest';
import { lookUp } from '@/lib/evaluator/names';
import { whoCan } from '@/lib/evaluator/who-can';
import { read } from '@/lib/gate/gate';
import { metastoreAfter, SHOP } from './testing';

const users = (from: number, to: number) =>
  Array.from({ length: to - from }, (_, at) => `\`u${from + at}@example.com\``);
const group = (name: string, from: number, to: number) =>
  `CREATE GROUP ${name}; ALTER GROUP ${name} ADD USER ${users(from, to).join()};`;
const TABLES = ['plain', 'read', 'written', 'both', 'owned', 'open'].map((name) => `shop.sales.${name}`);

// The laws draw worlds of a few people, and past 200 the census of everyone is used.
test('for a large group, a preview equals what saving does, whatever each table grants by itself', async () => {
  const { preview, run, caller } = await metastoreAfter(`${SHOP} DROP TABLE shop.sales.orders;
    ${users(0, 260)
      .map((user) => `CREATE USER ${user};`)
      .join('')}
    ${group('many', 0, 220)} ${group('readers', 200, 240)} ${group('writers', 190, 210)} ${group('inside', 5, 260)}
    ${TABLES.map((table) => `CREATE TABLE ${table} (id INT);`).join('')}
    GRANT USE CATALOG, USE SCHEMA ON CATALOG shop TO inside;
    GRANT SELECT ON TABLE shop.sales.read TO readers; GRANT MODIFY ON TABLE shop.sales.written TO writers;
    GRANT SELECT ON TABLE shop.sales.both TO readers; GRANT MODIFY ON TABLE shop.sales.both TO writers;
    ALTER TABLE shop.sales.owned OWNER TO writers; GRANT SELECT ON TABLE shop.sales.open TO \`account users\``);
  const access = async () =>
    read(await caller(), ({ viewer, state }) =>
      TABLES.flatMap((name) =>
        (['SELECT', 'MODIFY', 'APPLY TAG', 'MANAGE', 'READ METADATA'] as const).flatMap((privilege) =>
          whoCan(viewer.context, privilege, lookUp(state, { kind: 'TABLE', name })).map(
            (person) => `${person.name} ${privilege} ${name}`,
          ),
        ),
      ),
    );

  for (const change of [
    'GRANT SELECT ON CATALOG shop TO many',
    'ALTER GROUP writers ADD GROUP many',
    'REVOKE SELECT ON CATALOG shop FROM many',
  ]) {
    const [impact, before] = [await preview(change), new Set(await access())];
    await run(change);
    const after = new Set(await access());
    const right = [...new Set([...before, ...after])].filter((row) => before.has(row) !== after.has(row));
    const rows = impact.detail.items.map(({ principal, privilege, name }) => `${principal} ${privilege} ${name}`);
    expect(rows.length, change).toBe(Math.min(right.length, 1000));
    expect(right, change).toEqual(expect.arrayContaining(rows));
    expect(impact.detail.total, change).toBe(right.length);
    expect(impact.principalsGaining + impact.principalsLosing).toBe(
      new Set(right.map((row) => row.split(' ')[0])).size,
    );
  }
});
