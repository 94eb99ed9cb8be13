import { join, sqltag as sql, type Sql } from '@prisma/client/runtime/client';
import { quoted } from './bulk';
import { ROWS_AT_A_TIME, type Db, type Dialect } from './db';

/** Either a database or a snapshot of it. */
export interface Source {
  db: Db;
  dialect: Dialect;
}

export interface Scan<Row> {
  table: string;
  /** The first `after.length` of them are the table's key. */
  columns: readonly (keyof Row & string)[];
  /** The key after which to begin. */
  after: readonly number[];
}

/**
 * These columns of what `found` selects, through one JSON text, which is several times faster than Prisma's rows. SQLite
 * gives a boolean as 0 or 1.
 */
export async function rowsAsArrays<Values extends unknown[]>(
  { db, dialect }: Source,
  columns: Sql,
  found: Sql,
  order: Sql = columns,
): Promise<Values[]> {
  const asJson =
    dialect === 'sqlite'
      ? sql`json_group_array(json_array(${columns}) ORDER BY ${order})`
      : sql`json_agg(json_build_array(${columns}) ORDER BY ${order})::text`;
  const [{ page }] = await db.$queryRaw<[{ page: string | null }]>`SELECT ${asJson} AS page FROM (${found}) AS found`;
  return JSON.parse(page ?? '[]') as Values[];
}

/** A table in the order of its key, with values as `rowsAsArrays` gives them. */
export async function* pagesOf<Row>(source: Source, scan: Scan<Row>): AsyncGenerator<Row[]> {
  const { table, columns } = scan;
  const [all, key] = [join(columns.map(quoted)), join(columns.slice(0, scan.after.length).map(quoted))];
  for (let after: readonly unknown[] = scan.after; ;) {
    const found = sql`SELECT ${all} FROM ${quoted(table)} WHERE (${key}) > (${join(after)})
      ORDER BY ${key} LIMIT ${ROWS_AT_A_TIME}`;
    const rows = await rowsAsArrays(source, all, found, key);
    yield rows.map((values) => {
      const row: Record<string, unknown> = {};
      columns.forEach((column, index) => (row[column] = values[index]));
      return row as Row;
    });
    if (rows.length < ROWS_AT_A_TIME) return;
    after = (rows.at(-1) as unknown[]).slice(0, after.length);
  }
}
