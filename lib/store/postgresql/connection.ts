import pg from 'pg';
import { ROWS_AT_A_TIME, type Connection, type Row, type Table } from '../db';
import { settingsFor, Watchdog } from './watchdog';

export async function connectPostgresql(url: string): Promise<Connection> {
  // A connection that breaks fails its queries, and that is where it is reported.
  const client = new pg.Client(settingsFor(url)).on('error', () => undefined);
  await client.connect();
  // A migration may take any time.
  new Watchdog(url, Infinity).watch(client);
  async function firstColumn(text: string, ...values: unknown[]): Promise<unknown[]> {
    return (await client.query<unknown[]>({ text, values, rowMode: 'array' })).rows.map(([first]) => first);
  }
  return {
    dialect: 'postgresql',
    beginExclusively: `BEGIN; SELECT pg_advisory_xact_lock(hashtext('grantline migrations'))`,
    beginSnapshot: 'BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY',
    run: (script) => client.query(script),
    async hasTable(name) {
      const query = 'SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename = $1';
      return (await firstColumn(query, name)).length > 0;
    },
    firstColumn,
    async *rowsOf({ name, columns }) {
      const values = columns.map(({ name, type }) =>
        type === 'DATETIME' ? `to_char("${name}", 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')` : `"${name}"`,
      );
      await client.query(`DECLARE reading CURSOR FOR SELECT json_build_array(${values.join()}) FROM "${name}"`);
      for (let rows; (rows = await firstColumn(`FETCH ${ROWS_AT_A_TIME} FROM reading`)).length > 0;)
        yield rows as Row[];
      await client.query('CLOSE reading');
    },
    insert: (table, rows) => insert(client, table, rows),
    close: () => client.end(),
  };
}

async function insert(client: pg.Client, { name, columns }: Table, rows: readonly Row[]): Promise<void> {
  const records = rows.map((row) => Object.fromEntries(columns.map((column, index) => [column.name, row[index]])));
  await client.query(`INSERT INTO "${name}" SELECT * FROM json_populate_recordset(NULL::"${name}", $1)`, [
    JSON.stringify(records),
  ]);
  if (columns.some((column) => column.name === 'id' && column.type === 'INTEGER')) {
    // Where the id has no sequence, this sets nothing.
    await client.query(`SELECT setval(pg_get_serial_sequence('"${name}"', 'id'), max("id")) FROM "${name}"`);
  }
}
