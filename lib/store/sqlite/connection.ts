import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { LOCK_WAIT_MS, ROWS_AT_A_TIME, type Connection, type Row, type Table } from '../db';
import { privateFile } from '../private-file';

const FILE_NAME = 'grantline.db';

export function sqliteFile(dataDir: string): string {
  return join(dataDir, FILE_NAME);
}

/** Makes the file if there is none. Its calls block, so it is not for a server that is taking requests. */
export function connectSqlite(dataDir: string): Connection {
  const file = privateFile(dataDir, FILE_NAME, (path) => new Sqlite(path).exec('PRAGMA journal_mode = WAL').close());
  const sqlite = new Sqlite(file, { timeout: LOCK_WAIT_MS });
  // A migration rebuilds a table by dropping it, which must not cascade; inside a transaction this has no effect.
  sqlite.exec('PRAGMA foreign_keys = OFF; PRAGMA synchronous = FULL');
  return {
    dialect: 'sqlite',
    beginExclusively: 'BEGIN IMMEDIATE',
    beginSnapshot: 'BEGIN',
    run: (script) => sqlite.exec(script),
    hasTable: (name) => sqlite.prepare('SELECT 1 FROM sqlite_schema WHERE name = ?').get(name) !== undefined,
    firstColumn: (query) => sqlite.prepare(query).pluck().all(),
    rowsOf: (table) => rowsOf(sqlite, table),
    insert({ name, columns }, rows) {
      const names = columns.map((column) => `"${column.name}"`).join();
      // A time is kept as Prisma's adapter writes it, since times are compared as text.
      const values = columns.map(({ type }, index) =>
        type === 'DATETIME' ? `replace(value ->> ${index}, 'Z', '+00:00')` : `value ->> ${index}`,
      );
      sqlite
        .prepare(`INSERT INTO "${name}" (${names}) SELECT ${values.join()} FROM jsonb_each(?)`)
        .run(JSON.stringify(rows));
    },
    close: () => sqlite.close(),
  };
}

function* rowsOf(sqlite: Sqlite.Database, { name, columns }: Table): Generator<Row[]> {
  const values = columns.map(({ name, type }) => {
    if (type === 'BOOLEAN') return `json(CASE WHEN "${name}" THEN 'true' WHEN NOT "${name}" THEN 'false' END)`;
    return type === 'DATETIME' ? `strftime('%Y-%m-%dT%H:%M:%fZ', "${name}")` : `"${name}"`;
  });
  let rows: Row[] = [];
  for (const row of sqlite
    .prepare<[], string>(`SELECT json_array(${values.join()}) FROM "${name}"`)
    .pluck()
    .iterate()) {
    if (rows.push(JSON.parse(row) as Row) < ROWS_AT_A_TIME) continue;
    yield rows;
    rows = [];
  }
  if (rows.length > 0) yield rows;
}
