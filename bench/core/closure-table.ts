import Sqlite from 'better-sqlite3';
import pg from 'pg';
import type { Dialect } from '@/lib/store/db';
import { emptyInstallation } from '../metastore/install';
import type { Model } from './model';

/** Each takes a name, and gives ids in any order. */
export interface Lister {
  whoCan(table: string): number[] | Promise<number[]>;
  reach(user: string): number[] | Promise<number[]>;
}

export interface SqlPeer extends Lister {
  close(): unknown;
}

const CODES: Record<string, number | undefined> = { 'USE CATALOG': 1, 'USE SCHEMA': 2, SELECT: 3 };
const { 'USE CATALOG': USE_CATALOG, 'USE SCHEMA': USE_SCHEMA, SELECT } = CODES;

function tablesIn(dialect: Dialect): string {
  const clustered = dialect === 'sqlite' ? 'WITHOUT ROWID' : '';
  return `
    CREATE TABLE person (id integer PRIMARY KEY, name text NOT NULL);
    CREATE TABLE closure (holder integer, person integer, PRIMARY KEY (holder, person)) ${clustered};
    CREATE TABLE sch (id integer PRIMARY KEY, cat integer NOT NULL);
    CREATE TABLE tbl (id integer PRIMARY KEY, name text NOT NULL, sch integer NOT NULL, cat integer NOT NULL);
    CREATE TABLE held (object integer, privilege integer, holder integer, PRIMARY KEY (object, privilege, holder)) ${clustered}`;
}

const INDEXES = `
  CREATE UNIQUE INDEX person_name ON person (name);
  CREATE INDEX closure_person ON closure (person, holder);
  CREATE UNIQUE INDEX tbl_name ON tbl (name);
  CREATE INDEX tbl_sch ON tbl (sch, id);
  CREATE INDEX held_holder ON held (holder, privilege, object)`;

const holdersOf = (privilege: number | undefined, objects: string): string => `
  SELECT person AS id FROM tbl JOIN held ON object IN (${objects}) AND privilege = ${privilege}
  JOIN closure USING (holder) WHERE name = $1`;

const WHO_CAN = [
  holdersOf(SELECT, 'tbl.id, sch, cat'),
  holdersOf(USE_SCHEMA, 'sch'),
  holdersOf(USE_CATALOG, 'cat'),
].join(' INTERSECT ');

const objectsWith = (privilege: number | undefined): string => `
  SELECT object FROM person JOIN closure ON closure.person = person.id JOIN held USING (holder)
  WHERE name = $1 AND privilege = ${privilege}`;

const REACH = `
  WITH readable AS MATERIALIZED (${objectsWith(SELECT)}),
  usable AS MATERIALIZED (
    SELECT id, id IN (SELECT object FROM readable) OR cat IN (SELECT object FROM readable) AS whole FROM sch
    WHERE id IN (${objectsWith(USE_SCHEMA)}) AND cat + 0 IN (${objectsWith(USE_CATALOG)}))
  SELECT id FROM tbl WHERE sch IN (SELECT id FROM usable WHERE whole)
  UNION ALL
  SELECT id FROM tbl WHERE id IN (SELECT object FROM readable) AND sch + 0 IN (SELECT id FROM usable WHERE NOT whole)`;

function rowsOf({ people, schemas, tables, holdings }: Model): Record<string, object[]> {
  return {
    person: people.map(({ id, name }) => ({ id, name })),
    closure: people.flatMap(({ id, identities }) => identities.map((holder) => ({ holder, person: id }))),
    sch: schemas.map(({ id, parentId }) => ({ id, cat: parentId })),
    tbl: tables.map(({ id, name, schemaId, catalogId }) => ({ id, name, sch: schemaId, cat: catalogId })),
    held: holdings.flatMap(({ objectId, privilege, holderId }) =>
      privilege in CODES ? { object: objectId, privilege: CODES[privilege], holder: holderId } : [],
    ),
  };
}

/** In memory. Like PostgreSQL it returns one JSON array, which is faster than a row for each id. */
function sqlitePeer(model: Model): SqlPeer {
  const db = new Sqlite(':memory:').exec('PRAGMA temp_store = MEMORY').exec(tablesIn('sqlite'));
  for (const [table, rows] of Object.entries(rowsOf(model))) {
    const values = Object.keys(rows[0] ?? {}).map((column) => `value ->> '${column}'`);
    db.prepare(`INSERT OR IGNORE INTO ${table} SELECT ${values.join()} FROM jsonb_each(?)`).run(JSON.stringify(rows));
  }
  db.exec(`${INDEXES}; ANALYZE`);
  const prepared = (query: string): ((name: string) => number[]) => {
    const statement = db.prepare<object, string>(`SELECT json_group_array(id) FROM (${query})`).pluck();
    return (name) => JSON.parse(statement.get({ 1: name }) as string) as number[];
  };
  return { whoCan: prepared(WHO_CAN), reach: prepared(REACH), close: () => db.close() };
}

async function postgresqlPeer(model: Model): Promise<SqlPeer> {
  const { location, remove } = await emptyInstallation('postgresql');
  const client = new pg.Client(location.databaseUrl);
  await client.connect();
  await client.query(tablesIn('postgresql'));
  for (const [table, rows] of Object.entries(rowsOf(model))) {
    const selection = `SELECT * FROM json_populate_recordset(NULL::${table}, $1)`;
    await client.query(`INSERT INTO ${table} ${selection} ON CONFLICT DO NOTHING`, [JSON.stringify(rows)]);
  }
  await client.query(`${INDEXES}; SET jit = off; SET work_mem = '64MB'; SET random_page_cost = 1.1`);
  await client.query('VACUUM ANALYZE');
  const prepared =
    (name: string, query: string) =>
    async (asked: string): Promise<number[]> => {
      const text = `SELECT array_to_json(array_agg(id)) AS ids FROM (${query}) AS found`;
      const { rows } = await client.query<{ ids: number[] | null }>({ name, text, values: [asked] });
      return rows[0]?.ids ?? [];
    };
  return { whoCan: prepared('who', WHO_CAN), reach: prepared('reach', REACH), close: () => client.end().then(remove) };
}

export async function sqlPeer(dialect: Dialect, model: Model): Promise<SqlPeer> {
  return dialect === 'sqlite' ? sqlitePeer(model) : postgresqlPeer(model);
}
