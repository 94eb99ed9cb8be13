import { expect, test } from 'vitest';
import { withSources } from './with-sources';

const create = (kind, definition, more = {}) =>
  withSources({ type: 'create', kind, name: 'shop.sales.made', definition, ...more });
const namesOf = ({ sources }) => sources.filter(({ optional }) => !optional).map(({ name }) => name);

test.each([
  ['VIEW', 'SELECT * FROM orders JOIN pay.wages;', ['shop.sales.orders', 'shop.pay.wages']],
  ['MATERIALIZED VIEW', 'SELECT * FROM hr.people.staff -- all', ['hr.people.staff']],
  ['TABLE', 'SELECT * FROM STREAM orders', ['shop.sales.orders']],
  ['METRIC VIEW', 'source: orders', ['shop.sales.orders']],
  ['FUNCTION', '(x INT) RETURNS INT\nRETURN (SELECT max(id) FROM orders)', ['shop.sales.orders']],
  [
    'PROCEDURE',
    '() AS BEGIN\nDELETE FROM orders; DELETE FROM refunds;\nEND',
    ['shop.sales.orders', 'shop.sales.refunds'],
  ],
])('the sources of a %s are read from its definition, whatever the command claims', (kind, definition, names) => {
  expect(namesOf(create(kind, definition, { sources: [] }))).toEqual(names);
});

test('so are those of a new query', () => {
  const object = { kind: 'VIEW', name: 'shop.sales.top' };
  const command = withSources({ type: 'redefine', object, definition: 'SELECT * FROM orders', sources: [] });
  expect(namesOf(command)).toEqual(['shop.sales.orders']);
});

test.each([
  ['VIEW', 'SELECT 1; GRANT SELECT ON orders TO eve'],
  ['VIEW', 'SELECT 1; SELECT * FROM pay.wages'],
  ['VIEW', 'SELECT 1\n-- COMMAND ----------\nDROP TABLE orders'],
  ['VIEW', 'SELECT 1 GRANT SELECT ON orders TO eve'],
  ['VIEW', 'DROP TABLE orders'],
  ['VIEW', ''],
  ['METRIC VIEW', 'source: orders $$; DROP TABLE orders; SELECT $$'],
  ['FUNCTION', '() RETURNS INT RETURN 1; DROP TABLE orders'],
  ['PROCEDURE', '() AS BEGIN\nSELECT 1; END; DROP TABLE orders; BEGIN SELECT 1;\nEND'],
])('a %s is one statement, unlike %j', (kind, definition) => {
  expect(() => create(kind, definition)).toThrow(expect.objectContaining({ code: 'SYNTAX', position: undefined }));
});

test('a definition changes no other field of its command', () => {
  const command = create('PROCEDURE', "() SQL SECURITY DEFINER COMMENT 'x' AS BEGIN SELECT 1; END", {
    subtype: 'INVOKER',
  });
  expect(command).toEqual({
    type: 'create',
    kind: 'PROCEDURE',
    name: 'shop.sales.made',
    subtype: 'INVOKER',
    definition: '() AS BEGIN SELECT 1; END',
    sources: [],
  });
});
