// Reads every row that a server loads, through the bare driver and as arrays, and keeps none.
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import pg from 'pg';
import { FACT_TABLES, FACT_TYPES } from '@/lib/store/fact-tables';

type Row = [id: number, ...rest: unknown[]];
type Read = (query: string, afterId: number) => Row[] | Promise<Row[]>;

async function readAll(read: Read): Promise<void> {
  for (const type of FACT_TYPES.filter((each) => each !== 'detail')) {
    const { name, columns } = FACT_TABLES[type];
    const list = Object.keys(columns).map((column) => `"${column}"`);
    const query = `SELECT ${list.join()} FROM "${name}" WHERE id > $1 ORDER BY id LIMIT 20000`;
    for (let lastId: number | undefined = 0; lastId !== undefined;) lastId = (await read(query, lastId)).at(-1)?.[0];
  }
}

const { DATABASE_URL, GRANTLINE_DATA_DIR = '' } = process.env;
if (DATABASE_URL) {
  const client = new pg.Client(DATABASE_URL);
  await client.connect();
  await readAll(async (text, afterId) => (await client.query<Row>({ text, values: [afterId], rowMode: 'array' })).rows);
  await client.end();
} else {
  const db = new Sqlite(join(GRANTLINE_DATA_DIR, 'grantline.db'), { readonly: true });
  await readAll((query, afterId) => db.prepare<object, Row>(query).raw().all({ 1: afterId }));
}
