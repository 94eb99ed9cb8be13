import { describe, expect, test } from 'vitest';
import { metricViewSources } from './metric-view';
import { sourcesIn } from './sources';

/** Tables by name, writes with `!` and calls with `()`. Calls by a short name are left out. */
const summary = (sources) =>
  sources
    .filter(({ optional }) => !optional)
    .map(({ privilege, name }) => name + { SELECT: '', MODIFY: '!', EXECUTE: '()' }[privilege])
    .join(' ');

test.each([
  ['SELECT * FROM a, b.c x, d.e.f AS y JOIN g ON x.i = g.i, h', 'a b.c d.e.f g h'],
  ['SELECT \'from x\', "join y" /* from z */ FROM a -- , b', 'a'],
  ['SELECT * FROM `my-cat`.`s``q`.t', 'my-cat.s`q.t'],
  ['SELECT (SELECT max(x) FROM a), y FROM b WHERE y IN (SELECT y FROM c) AND EXISTS (FROM d SELECT 1)', 'a b c d'],
  ['SELECT * FROM (a JOIN b ON a.i = b.i) LEFT JOIN ((c CROSS JOIN d), e) USING (i, j), f', 'a b c d e f'],
  ['SELECT * FROM ((SELECT 1, x FROM a) UNION ALL (SELECT 2, y FROM b)) t (p, q), c', 'a b c'],
  ['SELECT * FROM a GROUP BY x, y ORDER BY x, y', 'a'],
  ['SELECT * FROM a WINDOW w AS (ORDER BY x), v AS (ORDER BY y)', 'a'],
  ['SELECT x, y FROM a UNION SELECT x, y FROM b EXCEPT TABLE c', 'a b c'],
  ['FROM a |> WHERE x > 1 |> EXTEND p, q |> JOIN b ON x = y |> SELECT x, y', 'a b'],
  ['WITH c AS (SELECT * FROM a), d (x, y) AS (SELECT * FROM c) SELECT * FROM d, C, s.c', 'a s.c'],
  ['WITH a AS (SELECT * FROM a) SELECT * FROM a', 'a'],
  ['WITH x AS (SELECT * FROM y), y AS (SELECT 1) SELECT * FROM x', 'y'],
  ['WITH RECURSIVE r (n) MAX RECURSION LEVEL 9 AS (SELECT 1 FROM a UNION ALL SELECT n FROM r) SELECT * FROM r', 'a'],
  ['SELECT * FROM (WITH secret AS (SELECT 1) SELECT * FROM secret) x, secret', 'secret'],
  ['SELECT * FROM a secret JOIN secret ON true', 'a secret'],
  ['SELECT * FROM a LATERAL VIEW OUTER explode(m) t AS k, v LATERAL VIEW s.f(x) u AS w, s.b', 'a s.f() s.b'],
  ['SELECT * FROM a, LATERAL (SELECT * FROM b) x, LATERAL s.f(a.i) y', 'a b s.f()'],
  ['SELECT * FROM range(3) r, s.f(TABLE(a), x => TABLE b, (SELECT 1 FROM c))', 's.f() a b c'],
  ["SELECT * FROM STREAM a JOIN STREAM(s.b) JOIN STREAM read_files('s3://x') JOIN stream.c", 'a s.b stream.c'],
  ['SELECT * FROM VALUES (1, x), (2, (SELECT 1 FROM a)) AS t (p, q), b', 'a b'],
  ['SELECT * FROM (VALUES (p, q), (r, s)) t, VALUES 1, 2, b', 'b'],
  [
    "SELECT extract(year FROM d), trim(BOTH 'x' FROM s), substring(s FROM n FOR 2), overlay(s PLACING t FROM n) FROM a",
    'a',
  ],
  ['SELECT extract(year FROM (SELECT d FROM a)), trim((SELECT s FROM b))', 'a b'],
  ['SELECT x IS DISTINCT FROM y, x IS NOT DISTINCT FROM z FROM a JOIN b ON p IS DISTINCT FROM q, c', 'a b c'],
  ['SELECT t.from, j:from, cast(x AS STRUCT<from: INT>), y AS from FROM a', 'a'],
  ['SELECT 1. FROM a', 'a'],
  ["SELECT * FROM table_changes('a.`b`.c', 2)", 'a.b.c'],
  ['SELECT * FROM a JOIN b ON x::MAP<STRING, INT>[k] = CASE WHEN p THEN q END, c', 'a b c'],
  ['SELECT * FROM a window, b AS select, c limit, d JOIN e ON x = window, f', 'a b c d e f'],
  ['SELECT * FROM a do TABLESAMPLE (1 PERCENT), b', 'a b'],
  ['SELECT * FROM a TABLESAMPLE (5 ROWS) x, b VERSION AS OF 3, c@v1, d PIVOT (sum(x) FOR y IN (1, 2)), e', 'a b c d e'],
  ['SELECT * FROM default.data, share, users, values, table.x', 'default.data share users values table.x'],
  ['SELECT * FROM parquet.`s3://bucket/a.parquet`, a', 'a'],
  ['SELECT * FROM `a.b.c`', 'a b c'],
  ['SELECT c.s.f(x), s.g (t.col), system.builtin.abs(1) FROM t', 'c.s.f() s.g() t'],
  ['SELECT update, merge, show, CASE WHEN x THEN fetch ELSE show END FROM a', 'a'],
  ['SELECT CASE WHEN x THEN show + (SELECT 1 FROM a) END', 'a'],
  ['SELECT x FROM a WHERE y = z:w UNION SELECT * FROM b', 'a b'],
])('%s', (body, expected) => {
  expect(summary(sourcesIn(body))).toBe(expected);
});

describe('in a procedure', () => {
  test.each([
    ['INSERT INTO a (x, y) SELECT * FROM b; INSERT OVERWRITE TABLE c TABLE d', 'a! b c! d'],
    ['UPDATE a SET x = 1, y = (SELECT 1 FROM b); DELETE FROM c WHERE x IN (1, 2); TRUNCATE TABLE d', 'a! b c! d!'],
    [
      'MERGE INTO a t USING b s ON t.i = s.i WHEN MATCHED THEN UPDATE SET x = 1, y = 2 WHEN NOT MATCHED THEN INSERT *',
      'a! b',
    ],
    ["COPY INTO a FROM 's3://x' FILEFORMAT = CSV; CALL s.p(1)", 'a! s.p()'],
    ['WITH a AS (SELECT 1) INSERT INTO a SELECT * FROM a; SELECT * FROM a', 'a! a'],
    ['CREATE OR REPLACE TABLE a DEEP CLONE b', 'b'],
    ['IF x THEN UPDATE a SET y = 1; ELSE DELETE FROM b; END IF', 'a! b!'],
    ['FOR r AS WITH c AS (SELECT * FROM a) SELECT * FROM c DO SET x = 1, y = 2; SELECT * FROM c; END FOR', 'a c'],
    ['CREATE TEMP VIEW a AS SELECT * FROM a; CREATE TEMP VIEW t AS SELECT 1; SELECT * FROM t', 'a'],
    ['REVOKE SELECT ON a FROM analysts; FETCH NEXT FROM cur INTO x, y; SELECT * FROM b', 'b'],
    ['INSERT INTO local SELECT 1; UPDATE directory SET x = 1', 'local! directory!'],
  ])('%s', (body, expected) => {
    expect(summary(sourcesIn(`BEGIN ${body}; END`))).toBe(expected);
  });

  test.each([
    "EXECUTE IMMEDIATE 'SELECT 1'",
    'SELECT * FROM IDENTIFIER(name)',
    'USE CATALOG hr',
    'SELECT * FROM :name',
  ])('what cannot be known is refused: %s', (body) => expect(() => sourcesIn(`BEGIN ${body}; END`)).toThrow());
});

test('a call by a short name is optional, and an alias with columns is no call', () => {
  expect(sourcesIn('SELECT twice(x) FROM a AS t (x) WHERE x IN (1)')).toEqual([
    { privilege: 'EXECUTE', name: 'twice', optional: true },
    { privilege: 'SELECT', name: 'a' },
  ]);
});

test('a metric view reads its source, its joins at any depth and what its expressions name', () => {
  const yaml = `
    version: 1.1
    source: SELECT * FROM a.b.orders JOIN a.b.lines USING (id)
    filter: id IN (SELECT id FROM a.b.allowed)
    joins:
      - name: customer
        source: a.b.customers
        on: source.customer = customer.id
        joins: [{ name: nation, "source": a.b.nations, using: [id] }]
    measures: [{ name: from nowhere, expr: a.b.total(price) }]`;
  expect(summary(metricViewSources(yaml))).toBe(
    'a.b.orders a.b.lines a.b.allowed a.b.customers a.b.nations a.b.total()',
  );
  expect(() => metricViewSources('version: 1.1')).toThrow('names no source');
  expect(() => metricViewSources('x: &s a.b.c\nsource: *s')).toThrow('plain text');
});
