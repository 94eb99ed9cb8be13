import { expect, test } from 'vitest';
import { toCsv } from '@/lib/questions/question';
import { GRANT_QUERIES, OBJECT_QUERIES } from '../queries';
import { file, installation, table } from '../testing';

const VIEWS = [...GRANT_QUERIES, ...OBJECT_QUERIES].map((query) => /information_schema\.(\w+)/.exec(query)![1]);
const PRIVILEGES = 'grantee,table_catalog,table_schema,table_name,privilege_type,inherited_from';

test('every view that the page asks for, exported from one installation, rebuilds it in another', async () => {
  const source = await installation();
  await source.sql(`
    CREATE GROUP g; CREATE USER \`ann@example.com\`;
    CREATE STORAGE CREDENTIAL key; CREATE SERVICE CREDENTIAL service;
    CREATE EXTERNAL LOCATION lake URL 's3://lake' WITH (STORAGE CREDENTIAL key);
    CREATE CONNECTION pg TYPE postgresql OPTIONS (host 'db');
    CREATE CATALOG c COMMENT 'A "catalog"'; CREATE SCHEMA c.s; USE SCHEMA c.s;
    CREATE TABLE t (id bigint COMMENT 'two\nlines', \`null\` decimal(9,2)) LOCATION 's3://lake/t';
    CREATE VIEW v AS SELECT * FROM t; CREATE VOLUME files;
    CREATE FUNCTION f() RETURNS int RETURN 1;
    CREATE PROCEDURE p() LANGUAGE SQL SQL SECURITY INVOKER AS BEGIN SELECT 1; END;
    GRANT CREATE CATALOG ON METASTORE TO g; GRANT READ METADATA ON METASTORE TO g;
    GRANT USE CATALOG, SELECT ON CATALOG c TO g; GRANT USE SCHEMA, EXECUTE ON SCHEMA c.s TO g;
    GRANT MODIFY ON TABLE t TO \`ann@example.com\`; GRANT READ VOLUME ON VOLUME files TO g;
    GRANT EXECUTE ON FUNCTION f TO \`ann@example.com\`; GRANT READ FILES ON EXTERNAL LOCATION lake TO g;
    GRANT MANAGE ON STORAGE CREDENTIAL key TO g; GRANT ACCESS ON SERVICE CREDENTIAL service TO g;
    GRANT USE CONNECTION ON CONNECTION pg TO g; ALTER VOLUME files OWNER TO g`);
  const exportOf = async ({ sql }: typeof source) => {
    const { result } = await sql(VIEWS.map((view) => `SELECT * FROM system.information_schema.${view}`).join(';'));
    // A routine's text is not imported.
    return result.results.map(({ columns, rows }) =>
      toCsv({
        columns,
        rows: rows.map((row) => row.map((cell, at) => (columns[at] === 'routine_definition' ? null : cell))),
      }),
    );
  };
  const exported = await exportOf(source);
  const files = exported.map((text, index) => file(`${index}.csv`, text));

  const copy = await installation();
  const report = await copy.load(files);
  expect(report.files.map(({ title }) => title)).toEqual(VIEWS);
  expect(await copy.allGrants()).toEqual(await source.allGrants());
  const sorted = (texts: string[]) => texts.map((text) => text.split('\n').sort());
  expect(sorted(await exportOf(copy))).toEqual(sorted(exported));
  expect((await copy.load(files.toReversed(), { prune: 'catalogs' })).changeCount).toBe(0);
  expect((await source.load(files, { prune: 'catalogs', dryRun: true })).losses.map(({ name }) => name)).toEqual([]);
});

test('an inherited row belongs to the container that it names, by kind or by name', async () => {
  const { load, allGrants, object } = await installation();
  await load([table(PRIVILEGES, 'a,C,s,`t`,SELECT,catalog', 'b,c,s,t,SELECT,c.s', 'd,c,s,u,SELECT,null')]);
  expect(await allGrants()).toEqual(['SELECT c a', 'SELECT c.s b', 'SELECT c.s.u d', 'USE CATALOG main account users']);
  expect(await object('TABLE', 'c.s.t')).toBeDefined();
});

test('columns keep their masks and those that are not listed', async () => {
  const { load, sql, details, object } = await installation();
  await sql('CREATE CATALOG c; CREATE TABLE c.default.t (old int, ssn int MASK hide)');
  const header = 'table_catalog,table_schema,table_name,column_name,ordinal_position,data_type';
  await load([table(header, 'c,default,t,SSN,10,STRING', 'c,default,t,id,9,LONG')]);
  expect((await details('TABLE', 'c.default.t')).columns).toEqual([
    { name: 'id', type: 'LONG' },
    { name: 'SSN', type: 'STRING', mask: 'hide' },
    { name: 'old', type: 'int' },
  ]);
  expect((await object('TABLE', 'c.default.t'))?.filtered).toBe(true);
});

test('an owner that is replaced is a loss, and the system is no owner', async () => {
  const { load, principal } = await installation();
  const header = 'catalog_name,catalog_owner';
  await load([table(header, 'c,old', 'system,System user')]);
  expect(await principal('System user')).toBeUndefined();
  expect((await load([table(header, 'c,new')])).losses).toEqual([
    { what: 'ownership', kind: 'CATALOG', name: 'c', note: 'by old' },
  ]);
});

test('a header that could put a grant on the wrong object is refused', async () => {
  const { load } = await installation();
  for (const [lines, cause] of [
    [['grantee,catalog_name,schema_name,privilege_type', 'g,c,s,SELECT'], 'schema_privileges lacks inherited_from'],
    [['grantee,table_catalog,table_schema,table_name,privilege_type'], 'table_privileges lacks inherited_from'],
    [['grantee,catalog_name,schema_name,table_name,privilege_type,inherited_from'], 'lacks table_catalog'],
    [[PRIVILEGES, 'g,c,s,t,SELECT,other'], 'inherited_from takes NONE'],
    [[PRIVILEGES, 'g,c,s,a.b,SELECT,NONE'], 'holds a period'],
    [['g,c,s,t,SELECT,NONE', PRIVILEGES], 'above the header'],
    [['grantee,credential_name,privilege_type', 'g,k,MANAGE'], 'add a column purpose'],
  ] as const) {
    await expect(load([table(...lines)])).rejects.toThrow(cause);
  }
  const told = await load([table('grantee,credential_name,privilege_type,purpose', 'g,k,MANAGE,service')]);
  expect(told.objects.added.items).toMatchObject([{ kind: 'SERVICE CREDENTIAL' }]);
});
