import { join, sqltag as sql } from '@prisma/client/runtime/client';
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

/** A table in the order of its key. SQLite gives a boolean as 0 or 1. */
export async function* pagesOf<Row>({ db, dialect }: Source, scan: Scan<Row>): AsyncGenerator<Row[]> {
  const { table, columns } = scan;
  const [all, key] = [join(columns.map(quoted)), join(columns.slice(0, scan.after.length).map(quoted))];
  // One JSON text a page is several times faster than Prisma's rows.
  const asJson =
    dialect === 'sqlite'
      ? sql`json_group_array(json_array(${all}) ORDER BY ${key})`
      : sql`json_agg(json_build_array(${all}) ORDER BY ${key})::text`;
  for (let after: readonly unknown[] = scan.after; ;) {
    const [{ page }] = await db.$queryRaw<[{ page: string | null }]>`
      SELECT ${asJson} AS page FROM (SELECT ${all} FROM ${quoted(table)} WHERE (${key}) > (${join(after)})
        ORDER BY ${key} LIMIT ${ROWS_AT_A_TIME}) AS found`;
    const rows = JSON.parse(page ?? '[]') as unknown[][];
    yield rows.map((values) => {
      const row: Record<string, unknown> = {};
      columns.forEach((column, index) => (row[column] = values[index]));
      return row as Row;
    });
    if (rows.length < ROWS_AT_A_TIME) return;
    after = (rows.at(-1) as unknown[]).slice(0, after.length);
  }
}
