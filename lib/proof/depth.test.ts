/** Groups and views nested to the limit, and one level more. */
import { expect, test } from 'vitest';
import { ADMIN, ANA, metastoreAfter, namesIn, ORDERS, SHOP } from '@/lib/access/testing';

/** After the first, which has the number 0. */
const DEPTH = 999;
const levels = (line: (level: number) => string) => Array.from({ length: DEPTH }, (_, level) => line(level)).join('');
const TOO_DEEP = 'more than 1,000 deep';

test('a grant reaches through 1,000 groups, and neither a cycle nor one more is let in', async () => {
  const { ask, run } = await metastoreAfter(`${SHOP} CREATE GROUP g0; ALTER GROUP g0 ADD USER \`${ANA}\`;
    ${levels((n) => `CREATE GROUP g${n + 1}; ALTER GROUP g${n + 1} ADD GROUP g${n};`)}
    GRANT ALL PRIVILEGES ON CATALOG shop TO g${DEPTH}`);
  expect(await ask(ANA, 'check', { ...ORDERS, privilege: 'SELECT' })).toMatchObject({ allowed: true });
  expect(namesIn(await ask(ADMIN, 'whoCan', { ...ORDERS, privilege: 'SELECT' }))).toContain(ANA);
  await expect(run(`ALTER GROUP g0 ADD GROUP g${DEPTH}`)).rejects.toThrow('inside itself');
  for (const nesting of [`more ADD GROUP g${DEPTH}`, 'g0 ADD GROUP more'])
    await expect(run(`CREATE GROUP more; ALTER GROUP ${nesting}`)).rejects.toThrow(TOO_DEEP);
});

test('the last of 1,000 views is read through them all, and breaks with the table under the first', async () => {
  const { ask, run } = await metastoreAfter(`${SHOP} USE SCHEMA shop.sales; CREATE VIEW v0 AS SELECT * FROM orders;
    ${levels((n) => `CREATE VIEW v${n + 1} AS SELECT * FROM v${n};`)}`);
  const question = { kind: 'VIEW', name: `shop.sales.v${DEPTH}`, privilege: 'SELECT' };
  expect(await ask(ADMIN, 'check', question)).toMatchObject({ allowed: true });
  expect(namesIn(await ask(ADMIN, 'whoCan', question))).toEqual([ADMIN]);
  for (const script of [
    `CREATE VIEW more AS SELECT * FROM v${DEPTH}`,
    'CREATE VIEW more AS SELECT * FROM orders; ALTER VIEW v0 AS SELECT * FROM more',
    'CREATE TABLE more (id INT); DROP TABLE orders; CREATE VIEW orders AS SELECT * FROM more',
  ])
    await expect(run(`USE SCHEMA shop.sales; ${script}`)).rejects.toThrow(TOO_DEEP);
  await run(`DROP TABLE ${ORDERS.name}`);
  expect(JSON.parse(JSON.stringify(await ask(ADMIN, 'check', question)))).toMatchObject({ allowed: false });
});
