import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import pg from 'pg';
import type { DatabaseLocation } from '@/lib/store/db';
import { FACT_TABLES } from '@/lib/store/fact-tables';
import { Store } from '@/lib/store/store';
import { timed } from '../frame/measure';

const TABLES = [...Object.values(FACT_TABLES).map(({ name }) => name), 'SearchWord', 'Revision', 'Change'];
const ROWS_PER_BATCH = 2000;

export interface RawInsert {
  milliseconds: number;
  rows: number;
}

/**
 * Copies the facts, search words and log of one database into an empty one with the driver alone, in one transaction.
 * Only the inserts and the commit are timed.
 */
export async function insertRaw(from: DatabaseLocation, to: DatabaseLocation): Promise<RawInsert> {
  await (await Store.open(to)).close();
  return from.databaseUrl ? intoPostgresql(from, to) : intoSqlite(from, to);
}

async function intoSqlite(from: DatabaseLocation, to: DatabaseLocation): Promise<RawInsert> {
  const [source, target] = [from, to].map(({ dataDir }) => new Sqlite(join(dataDir, 'grantline.db'))) as [
    Sqlite.Database,
    Sqlite.Database,
  ];
  const total = { milliseconds: 0, rows: 0 };
  // As the product's writer has them.
  target.exec('PRAGMA synchronous = FULL; PRAGMA cache_size = -262144; BEGIN');
  for (const table of TABLES) {
    const select = source.prepare<[], unknown[]>(`SELECT * FROM "${table}" NOT INDEXED`).raw();
    const insert = target.prepare(
      `INSERT INTO "${table}" VALUES (${select
        .columns()
        .map(() => '?')
        .join()})`,
    );
    let batch: unknown[][] = [];
    const flush = async (): Promise<void> => {
      total.milliseconds += await timed(() => batch.forEach((row) => insert.run(row)));
      total.rows += batch.length;
      batch = [];
    };
    for (const row of select.iterate()) if (batch.push(row) === ROWS_PER_BATCH) await flush();
    await flush();
  }
  total.milliseconds += await timed(() => target.exec('COMMIT').close());
  source.close();
  return total;
}

async function intoPostgresql(from: DatabaseLocation, to: DatabaseLocation): Promise<RawInsert> {
  const [source, target] = [new pg.Client(from.databaseUrl), new pg.Client(to.databaseUrl)];
  const total = { milliseconds: 0, rows: 0 };
  try {
    for (const client of [source, target]) await client.connect().then(() => client.query('BEGIN'));
    for (const table of TABLES) {
      await source.query(`DECLARE "all of ${table}" CURSOR FOR SELECT * FROM "${table}"`);
      const fetch = { text: `FETCH ${ROWS_PER_BATCH} FROM "all of ${table}"`, rowMode: 'array' } as const;
      for (let { rows } = await source.query(fetch); rows.length > 0; { rows } = await source.query(fetch)) {
        const tuples = rows.map((row, at) => `(${row.map((_, column) => `$${at * row.length + column + 1}`).join()})`);
        const insert = {
          name: `${table} ${rows.length}`,
          text: `INSERT INTO "${table}" VALUES ${tuples.join()}`,
          values: rows.flat(),
        };
        total.milliseconds += await timed(() => target.query(insert));
        total.rows += rows.length;
      }
    }
    total.milliseconds += await timed(() => target.query('COMMIT'));
  } finally {
    await Promise.all([source.end(), target.end()]);
  }
  return total;
}
