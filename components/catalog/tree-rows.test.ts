import { expect, test } from 'vitest';
import { branchesTo, OPEN_AT_FIRST, treeRows } from './tree-rows';

const node = (kind, name) => ({ kind, name, subtype: null, hasChildren: kind !== 'TABLE', browseOnly: false });
const [shop, sales] = [node('CATALOG', 'shop'), node('SCHEMA', 'shop.sales')];
const tables = ['a', 'b', 'c', 'd', 'e'].map((name) => node('TABLE', `shop.sales.${name}`));
const last = { ...tables[4], section: 'catalogs', ancestors: [shop, sales] };

function twoAtATime({ section, parent, cursor = '0' }) {
  const all = { catalogs: [shop], shop: [sales], 'shop.sales': tables }[section ?? parent.name] ?? [];
  const end = Number(cursor) + 2;
  return { data: { total: all.length, items: all.slice(end - 2, end), next: end < all.length ? String(end) : null } };
}

const openTo = (pages) => new Map(branchesTo(last).map((key) => [key, pages]));
const inSchema = (rows) => rows.filter(({ level }) => level === 4).map((row) => row.node?.name.at(-1) ?? row.type);

test('a closed branch is never asked for', () => {
  const asked = [];
  treeRows(OPEN_AT_FIRST, (input) => (asked.push(input.section ?? input.parent.name), twoAtATime(input)));
  expect(asked).toEqual(['catalogs']);
});

test('the current object is pinned until its own page is loaded, and never shown twice', () => {
  expect(inSchema(treeRows(openTo(1), twoAtATime, last))).toEqual(['e', 'a', 'b', 'more']);
  expect(inSchema(treeRows(openTo(3), twoAtATime, last))).toEqual(['a', 'b', 'c', 'd', 'e']);
});

test.each([
  ['loading', {}],
  ['failed', { error: new Error('No answer') }],
  ['empty', { data: { total: 0, items: [], next: null } }],
])('a branch that is %s says so', (type, answer) => {
  const rows = treeRows(OPEN_AT_FIRST, () => answer);
  expect(rows.filter(({ parentKey }) => parentKey === 'catalogs').map((row) => row.type)).toEqual([type]);
});
