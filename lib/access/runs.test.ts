import { expect, test } from 'vitest';
import { runsOf, runsWhere } from './runs';
import { ADMIN, ANA, BOB, metastoreAfter, namesIn } from './testing';

const SCHEMAS = ['a.b', 'a.b_c', 'a_b.a', 'a_b.b'];
const TABLES = SCHEMAS.flatMap((schema) => ['a', 'ab', 'b_1', 'c'].map((table) => `${schema}.${table}`));
const SCRIPT = `CREATE CATALOG a; CREATE CATALOG a_b;
  ${SCHEMAS.map((schema) => `CREATE SCHEMA ${schema}; CREATE VOLUME ${schema}.b;`).join('')}
  ${TABLES.map((table) => `CREATE TABLE ${table} (id INT);`).join('')}
  GRANT USE CATALOG, USE SCHEMA ON CATALOG a TO \`account users\`;
  GRANT USE CATALOG, USE SCHEMA ON CATALOG a_b TO \`account users\`;
  GRANT SELECT ON CATALOG a TO \`${ANA}\`; GRANT SELECT ON TABLE a_b.b.c TO \`${ANA}\`;
  GRANT SELECT ON SCHEMA a.b_c TO \`${BOB}\`; GRANT SELECT ON TABLE a.b.ab TO \`${BOB}\`;
  ALTER TABLE a_b.b.a OWNER TO \`${BOB}\`; ALTER TABLE a_b.a.c OWNER TO \`${BOB}\``;

test('pages of any size give the whole list, and a filter keeps the full names that hold it', async () => {
  const { ask } = await metastoreAfter(SCRIPT);
  const question = { privilege: 'MANAGE' };
  const all = namesIn(await ask(ADMIN, 'reach', question));
  expect(all.slice(0, 4)).toEqual(['a', 'a.b', 'a.b.a', 'a.b.ab']);
  for (const limit of [1, 4, 5]) {
    const names = [];
    for (let cursor; cursor !== null;) {
      const page = await ask(ADMIN, 'reach', { ...question, limit, cursor });
      expect(page.total).toBe(all.length);
      names.push(...namesIn(page));
      cursor = page.next;
    }
    expect(names).toEqual(all);
  }
  for (const filter of ['A', 'b_', '.b', 'b.', 'b.a', '_b.b.', 'a.b.ab', 'b.b.b_1', '.', '..', 'ab.']) {
    const right = all.filter((name) => name.includes(filter.toLowerCase()));
    expect(namesIn(await ask(ADMIN, 'reach', { ...question, filter })), filter).toEqual(right);
  }
});

test('a comparison counts what is shared in whole schemas and in parts of them', async () => {
  const { ask } = await metastoreAfter(SCRIPT);
  const compare = (show) => ask(ADMIN, 'compare', { principal: ANA, other: BOB, privilege: 'SELECT', show });
  const [different, all] = [await compare('different'), await compare('all')];
  for (const { counts } of [different, all]) expect(counts).toEqual({ both: 5, onlyFirst: 4, onlySecond: 2 });
  expect(different.items.map(({ name, first }) => [name, first])).toEqual([
    ...['a.b.a', 'a.b.b_1', 'a.b.c'].map((name) => [name, true]),
    ...['a_b.a.c', 'a_b.b.a'].map((name) => [name, false]),
    ['a_b.b.c', true],
  ]);
  expect(all.items.filter(({ first, second }) => first !== second)).toEqual(different.items);
  expect(all.total).toBe(11);
});

test('walking the tree finds what an owner has as its index does', async () => {
  const { store, caller } = await metastoreAfter(SCRIPT);
  for (const name of [ADMIN, BOB]) {
    const { principalId } = await caller(name);
    await store.read((state) => {
      const walked = runsWhere(state, ({ ownerId }) => ownerId === principalId);
      expect(walked.length).toBeGreaterThan(1);
      expect(walked).toEqual(runsOf(state, state.ownedBy.at(principalId)));
    });
  }
});
