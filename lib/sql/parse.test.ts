import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { MAX_SCRIPT_BYTES, parseQuestion, parseScript, parseSecurable } from './parse';
import { printStatement } from './print';

const statements = (text, values?) => parseScript(text, values).map(({ statement }) => statement);
const reprinted = (text, values?) => statements(text, values).map(printStatement).join('; ');

function errorOf(text, values?) {
  try {
    parseScript(text, values);
  } catch (error) {
    expect(error.code).toBe('SYNTAX');
    return `${error.position.line}:${error.position.column} ${error.message}`;
  }
  throw new Error(`Parsed: ${text}`);
}

test.each([
  ['grant use_catalog, Select on database a.b to users', 'GRANT USE CATALOG, SELECT ON SCHEMA a.b TO users'],
  ['GRANT ALL ON share TO recipient', 'GRANT ALL PRIVILEGES ON TABLE `share` TO `recipient`'],
  ['GRANT SELECT ON SHARE data TO RECIPIENT default', 'GRANT SELECT ON SHARE data TO RECIPIENT default'],
  ['REVOKE SELECT ON catalog.schema.table FROM g', 'REVOKE SELECT ON TABLE catalog.schema.table FROM g'],
  ['GRANT SELECT ON metastore.a.b TO g', 'GRANT SELECT ON TABLE metastore.a.b TO g'],
  [
    "GRANT SELECT ON t TO g UNTIL '2030-01-02T01:00:00+01:00'",
    "GRANT SELECT ON TABLE t TO g UNTIL '2030-01-02T00:00:00.000Z'",
  ],
  ['\ufeffUSE\u00a0CATALOG c;\r\nUSE s;;', 'USE CATALOG c; USE SCHEMA s'],
  ['/* a /* nested; */ comment */ SHOW DATABASES FROM c', 'SHOW SCHEMAS IN c'],
  ['DESC FORMATTED history.t', 'DESCRIBE TABLE EXTENDED history.t'],
  ['DESCRIBE history.t', 'DESCRIBE TABLE history.t'],
  ['SET TAG ON COLUMN s.t.Mail PII = `e-mail`', "ALTER TABLE s.t ALTER COLUMN Mail SET TAGS ('PII' = 'e-mail')"],
  ['UNSET TAG ON CATALOG c k', "ALTER CATALOG c UNSET TAGS ('k')"],
  ["COMMENT ON TABLE t IS 'it''s ' \"a\\tb\" r'\\n'", "COMMENT ON TABLE t IS 'it\\'s a\tb\\\\n'"],
  [
    'ALTER GROUP g ADD USER a, b, GROUP c',
    'ALTER GROUP g ADD USER a;\nALTER GROUP g ADD USER b;\nALTER GROUP g ADD GROUP c',
  ],
  ['ALTER SHARE s ADD TABLE a.b.c AS b.c WITH HISTORY', 'ALTER SHARE s ADD TABLE a.b.c'],
  ['ALTER TABLE t ADD COLUMN a INT AFTER b, c DATE', 'ALTER TABLE t ADD COLUMNS (a INT, c DATE)'],
  ["ALTER TABLE t ALTER model COMMENT 'x', b SET NOT NULL", "COMMENT ON COLUMN t.`model` IS 'x'"],
  [
    `CREATE TABLE t (id BIGINT GENERATED ALWAYS AS IDENTITY (START WITH 1) PRIMARY KEY COMMENT 'k', check BOOLEAN DEFAULT a < b,
       ssn STRING NOT NULL MASK hide, d INTERVAL DAY TO SECOND, CONSTRAINT fk FOREIGN KEY (id) REFERENCES u (id))
     USING DELTA CLUSTERED BY (id) INTO 4 BUCKETS OPTIONS (path 's3://b/t', password 'x') WITH ROW FILTER f ON (id)`,
    "CREATE TABLE t (id BIGINT COMMENT 'k', `check` BOOLEAN, ssn STRING MASK hide, d INTERVAL DAY TO SECOND) LOCATION 's3://b/t' WITH ROW FILTER f ON (id)",
  ],
  [
    'CREATE OR REFRESH MATERIALIZED VIEW v AS SELECT 1',
    'CREATE MATERIALIZED VIEW IF NOT EXISTS v AS SELECT 1;\nALTER MATERIALIZED VIEW v AS SELECT 1',
  ],
  ['CREATE TABLE t DEEP CLONE u VERSION AS OF 3', 'CREATE TABLE t LIKE u'],
  [
    "CREATE OR REFRESH STREAMING TABLE t SCHEDULE CRON '0 *' AS FROM STREAM u",
    'CREATE OR REPLACE STREAMING TABLE t AS FROM STREAM u',
  ],
  [
    "CREATE FUNCTION f(x INT) RETURNS TABLE (a INT) COMMENT 'c' READS SQL DATA RETURN SELECT 1",
    "CREATE FUNCTION f (x INT) RETURNS TABLE (a INT) READS SQL DATA COMMENT 'c' RETURN SELECT 1",
  ],
  [
    'CREATE FUNCTION f() RETURNS INT LANGUAGE PYTHON AS $$ a; ${b} $$',
    'CREATE FUNCTION f () RETURNS INT LANGUAGE PYTHON AS $$ a; ${b} $$',
  ],
])('reads %s', (text, expected) => expect(reprinted(text)).toBe(expected));

test('a notebook is read cell by cell, with the position of each statement', () => {
  const found = parseScript(readFileSync('examples/notebook.sql', 'utf8'), { catalog: 'prod' });
  expect(found.map(({ statement, position }) => `${position.line} ${statement.type}`)).toEqual([
    '7 widget',
    '8 change',
    '9 use',
    '14 change',
    '15 change',
    '21 skipped',
    '25 change',
    '26 change',
    '29 showGrants',
  ]);
  expect(found[1].statement.commands[0]).toMatchObject({ name: 'prod', comment: 'Vehicles; trips' });
  expect(found[4].statement.commands[0].columns.map(({ type }) => type)).toEqual([
    'BIGINT',
    'ARRAY<STRUCT<lat: DOUBLE, lon: DOUBLE>>',
    'DECIMAL(10, 2)',
    'DATE',
  ]);
});

test('a MAGIC cell that holds code is reported, and one of prose is not', () => {
  const cells = ['-- MAGIC %md\n-- MAGIC %50 off', '-- MAGIC %sql\n-- MAGIC GRANT SELECT ON t TO g'];
  expect(statements(cells.join('\n-- COMMAND ----------\n'))).toMatchObject([{ type: 'skipped', what: 'MAGIC cell' }]);
});

test('a semicolon inside BEGIN ... END does not end the statement', () => {
  const body = `BEGIN
    DECLARE EXIT HANDLER FOR SQLEXCEPTION BEGIN SELECT 1; END;
    IF x THEN SELECT begin, end, CASE WHEN a THEN 1 END FROM a ORDER BY end; END IF;
    CASE x WHEN 1 THEN SELECT 2; END CASE;
    inner: BEGIN WHILE x DO GRANT SELECT ON b TO g; END WHILE; END inner;
  END`;
  const [procedure, ...rest] = statements(`CREATE PROCEDURE p() SQL SECURITY INVOKER AS ${body}; SHOW CATALOGS`);
  expect(procedure.commands[0]).toMatchObject({
    subtype: 'INVOKER',
    definition: `() AS ${body}`,
    sources: [{ name: 'a' }],
  });
  expect(rest).toEqual([{ type: 'show', listing: 'CATALOGS' }]);
});

describe('parameters', () => {
  const values = { env: 'dev', table: 'a.`b-c`.d', who: 'ana.lee@example.com', evil: 'x; DROP CATALOG main' };

  test.each([
    ['DROP TABLE sales_${env}.${env}.t', 'DROP TABLE sales_dev.dev.t'],
    ['GRANT SELECT ON ${table} TO :who', 'GRANT SELECT ON TABLE a.`b-c`.d TO `ana.lee@example.com`'],
    ["DROP TABLE IDENTIFIER(:env || '.s.' || 't')", 'DROP TABLE dev.s.t'],
    ["DROP TABLE IDENTIFIER(concat(:env, '_x')).s.t", 'DROP TABLE dev_x.s.t'],
    [
      "CREATE GROUP `${env}-readers`; COMMENT ON t IS 'for ${who}'",
      "CREATE GROUP `dev-readers`; COMMENT ON TABLE t IS 'for ana.lee@example.com'",
    ],
    ['USE CATALOG ${evil}', 'USE CATALOG `x; DROP CATALOG main`'],
    [
      'ALTER VIEW v AS SELECT j:env, :env FROM IDENTIFIER(:table)',
      "ALTER VIEW v AS SELECT j:env, 'dev' FROM a.`b-c`.d",
    ],
  ])('%s', (text, expected) => expect(reprinted(text, values)).toBe(expected));

  test.each(['USE ${x}', 'USE :x', 'USE IDENTIFIER(:x)', 'USE `${x}`', "COMMENT ON t IS '${x}'"])(
    '%s needs a value',
    (text) => expect(errorOf(text)).toContain("The parameter 'x' has no value"),
  );

  test('a skipped statement needs none', () => expect(statements('INSERT INTO ${x} VALUES (:y)')).toHaveLength(1));
});

test.each([
  "INSERT INTO t VALUES ('; GRANT SELECT ON t TO g')",
  'SELECT grant, user FROM t JOIN comment ON t.id = comment.id',
  "UPDATE t SET tag = 'x'",
  'SELECT count(*) FROM system.information_schema.tables',
  'WITH a AS (SELECT 1) SELECT * FROM a',
  'OPTIMIZE t ZORDER BY (a)',
  'SET spark.sql.ansi.enabled = true',
  'SHOW CREATE TABLE t',
  'EXPLAIN CREATE TABLE t (a INT)',
  'CREATE TEMPORARY VIEW v USING csv OPTIONS (path "x")',
  "ALTER TABLE t SET TBLPROPERTIES ('a' = 'b')",
  'BEGIN INSERT INTO t VALUES (1); END',
])('skips %s', (text) => expect(statements(text)).toMatchObject([{ type: 'skipped' }]));

test.each([
  ['GRNT SELECT ON t TO g', /^1:1 .*Did you mean GRANT\?/],
  ['CREATE TABEL t', /^1:8 .*Did you mean TABLE\?/],
  ['SHOW CATALOGS;\r\n  GRANT SELECT ON TABLE t g', /^2:27 Expected TO here/],
  ['GRANT SELECT ON TABLE t TO', /^1:27 The statement ends too soon/],
  ['GRANT SELECT ON t TO ana@example.com', /^1:25 .*backticks/],
  ['INSERT INTO t VALUES (1)\nREVOKE SELECT ON t FROM g', /^2:1 .*semicolon/],
  ['CREATE VIEW v AS SELECT 1\nGRANT USE_SCHEMA ON s TO g', /^2:1 .*semicolon/],
  ["ALTER TABLE t SET TBLPROPERTIES ('a' = 'b')\nDROP TABLE u", /^2:1 .*semicolon/],
  ['SET x = 1\nALTER TABLE t OWNER TO g', /^2:1 .*semicolon/],
  ['CREATE PROCEDURE p() AS BEGIN SELECT 1; END\nDROP TABLE u', /^2:1 .*semicolon/],
  ['BEGIN GRANT SELECT ON t TO g; END', /^1:7 .*BEGIN/],
  ['CREATE PROCEDURE p() AS BEGIN SELECT 1; DROP TABLE t', /^1:25 This BEGIN has no END/],
  ["EXECUTE IMMEDIATE 'GRANT SELECT ON t TO g'", /^1:1 /],
  ['SET ansi = on\nGRANT SELECT ON t TO g', /^2:1 .*semicolon/],
  ['OPTIMIZE t\nSET TAG ON TABLE t pii', /^2:1 .*semicolon/],
  ['SET ROLE admin', /^1:1 /],
  ["ALTER CATALOG c OPTIONS (authorized_paths 's3://x')", /^1:17 /],
  ['CREATE OR REPLACE TABLE IF NOT EXISTS t', /cannot go together/],
  ['UNDROP TABLE t', /^1:1 /],
  ["ALTER TABLE t SET LOCATION 's3://x'", /^1:15 /],
  ['SET TAGS ON TABLE t k', /^1:1 /],
  ['CREATE TABLE t (a STRING MSK hide)', /^1:26 /],
  ["SELECT 'open", /^1:8 This quote is never closed/],
  ['SELECT (1; GRANT SELECT ON t TO g', /^1:8 This bracket is never closed/],
])('refuses %s', (text, expected) => expect(errorOf(text)).toMatch(expected));

test.each([
  ['DENY SELECT, CREATE TABLE ON SCHEMA s TO g', 'NOT_APPLICABLE', /REVOKE/],
  ['GRANT SELECT ON t TO g WITH GRANT OPTION', 'NOT_APPLICABLE', /MANAGE/],
  ['GRANT SELECT ON ANY FILE TO g', 'NOT_APPLICABLE', /READ FILES/],
  ['GRANT SELECT ON GOVERNED TAG k TO g', 'NOT_APPLICABLE', /ASSIGN/],
  ["GRANT SELECT ON t TO g UNTIL '2030-02-31T00:00:00Z'", 'INVALID', /ISO 8601/],
  ['GRANT SELECT ON `main.default.t` TO g', 'NOT_FOUND', /period/],
  ['CREATE TABLE `default.t`', 'INVALID', /period/],
])('%s parses, to fail in its turn', (text, code, message) =>
  expect(statements(text)).toEqual([{ type: 'refused', code, message: expect.stringMatching(message) }]),
);

test.each([
  "CREATE CONNECTION c TYPE mysql OPTIONS (password 'hunter2') hunter2",
  "CREATE CONNECTION c TYPE mysql OPTION (password 'hunter2')",
  "CREATE CONNECTION c TYPE mysql OPTIONS (password 'a'); hunter2",
  "CREATE CONNECTION c TYPE mysql OPTIONS (password 'hunter2",
  "CREATE CONNECTION c TYPE mysql OPTIONS (password 'a${hunter2}')",
])('no error repeats a secret: %s', (text) => expect(errorOf(text)).not.toMatch(/hunter2/i));

describe('limits', () => {
  test('over 20 MB', () => expect(errorOf('é'.repeat(MAX_SCRIPT_BYTES / 2 + 1))).toContain('20 MB'));

  test.each([
    (depth) => `CREATE VIEW v AS SELECT * FROM ${'('.repeat(depth)}t${')'.repeat(depth)}`,
    (depth) => `SELECT ${'CASE WHEN a THEN '.repeat(depth)}1${' END'.repeat(depth)}`,
    (depth) => `CREATE TABLE t (a ${'ARRAY<'.repeat(depth)}INT${'>'.repeat(depth)})`,
    (depth) => `CREATE PROCEDURE p() AS ${'BEGIN '.repeat(depth)}${'END; '.repeat(depth)}`,
    (depth) => `CREATE VIEW v WITH METRICS AS $$source: t\nx: ${'['.repeat(depth)}${']'.repeat(depth)}$$`,
  ])('200 deep and no deeper: %#', (nested) => {
    expect(statements(nested(199))).toHaveLength(1);
    expect(errorOf(nested(201))).toContain('200 deep');
    expect(errorOf(nested(50_000))).toContain('200 deep');
  });

  test('tokens are read the same wherever a window of the lexer ends', () => {
    const text = "DROP TABLE ${a}.`b``c`; COMMENT ON t IS r'x' /* ; */ 'y''z' -- ;\n;";
    const expected = statements(text, { a: 'a' });
    for (let cut = 0; cut <= text.length; cut++) {
      expect(statements(`;;;;${' '.repeat(65_532 - cut)}${text}`, { a: 'a' })).toEqual(expected);
    }
  });

  test('a long text, and a skipped statement of any length, are fine', () => {
    expect(
      statements(`SELECT '${"\\'".repeat(3_000_000)}'; INSERT INTO t VALUES ${'(1),'.repeat(260_000)}(1)`),
    ).toHaveLength(2);
  });
});

test('questions and securables are read with their names in full', () => {
  expect(parseQuestion('use_schema on database Sales')).toEqual({
    privilege: 'USE SCHEMA',
    object: { kind: 'SCHEMA', name: 'main.Sales' },
  });
  expect(parseSecurable('`my-team`.raw.events')).toEqual({ kind: 'TABLE', name: 'my-team.raw.events' });
  expect(parseSecurable('METASTORE')).toEqual({ kind: 'METASTORE', name: '' });
  expect(() => parseQuestion('SELECT')).toThrow("expected ON. Write it like 'SELECT ON TABLE catalog.schema.table'.");
  expect(() => parseSecurable('TABLE a.`b.c`')).toThrow('period');
});
