/** Groups and views nest without a limit of their own, so no walk over them may recurse or revisit. */
import { expect, test } from 'vitest';
import { ADMIN, ANA, metastoreAfter, namesIn, ORDERS, SHOP } from '@/lib/access/testing';

const DEPTH = 3000;
const levels = (line: (level: number) => string) => Array.from({ length: DEPTH }, (_, level) => line(level)).join('');

test('a grant reaches through 3,000 groups, and a cycle that long is refused', async () => {
  const { ask, run } = await metastoreAfter(`${SHOP} CREATE GROUP g0; ALTER GROUP g0 ADD USER \`${ANA}\`;
    ${levels((n) => `CREATE GROUP g${n + 1}; ALTER GROUP g${n + 1} ADD GROUP g${n};`)}
    GRANT ALL PRIVILEGES ON CATALOG shop TO g${DEPTH}`);
  expect(await ask(ANA, 'check', { ...ORDERS, privilege: 'SELECT' })).toMatchObject({ allowed: true });
  expect(namesIn(await ask(ADMIN, 'whoCan', { ...ORDERS, privilege: 'SELECT' }))).toContain(ANA);
  await expect(run(`ALTER GROUP g0 ADD GROUP g${DEPTH}`)).rejects.toThrow('inside itself');
});

test('the last of 3,000 views is read through them all, and breaks with the table under the first', async () => {
  const { ask, run } = await metastoreAfter(`${SHOP} USE SCHEMA shop.sales; CREATE VIEW v0 AS SELECT * FROM orders;
    ${levels((n) => `CREATE VIEW v${n + 1} AS SELECT * FROM v${n};`)}`);
  const question = { kind: 'VIEW', name: `shop.sales.v${DEPTH}`, privilege: 'SELECT' };
  expect(await ask(ADMIN, 'check', question)).toMatchObject({ allowed: true });
  expect(namesIn(await ask(ADMIN, 'whoCan', question))).toEqual([ADMIN]);
  await run(`DROP TABLE ${ORDERS.name}`);
  expect(JSON.parse(JSON.stringify(await ask(ADMIN, 'check', question)))).toMatchObject({ allowed: false });
});
