import { join, raw, sqltag as sql, type Sql } from '@prisma/client/runtime/client';
import { Pacer } from '@/lib/pacer';
import type { Db, Dialect } from './db';

/** Prisma's `createMany` is some thirty times slower than one JSON parameter a batch. */
const BATCH_CHARACTERS = 200_000;

export function quoted(identifier: string): Sql {
  return raw(`"${identifier}"`);
}

/** Writes any number of rows in a transaction. Other work gets its turn meanwhile. */
export class BulkWriter {
  constructor(
    private readonly tx: Db,
    private readonly dialect: Dialect,
    private readonly onRowsSaved?: (count: number) => void,
  ) {}

  async insert<Row extends object>(
    table: string,
    columns: readonly (keyof Row & string)[],
    rows: Iterable<Row>,
  ): Promise<void> {
    await this.forEach(jsonBatches(rows, this.encoder(columns)), (batch) => {
      const selection = this.selection(table, columns, batch);
      return this.tx.$executeRaw`INSERT INTO ${quoted(table)} (${join(columns.map(quoted))}) ${selection}`;
    });
  }

  /** Deletes the rows that equal one of `keys` in these columns. */
  async delete<Key extends object>(
    table: string,
    columns: readonly (keyof Key & string)[],
    keys: Iterable<Key>,
  ): Promise<void> {
    await this.forEach(jsonBatches(keys, this.encoder(columns, columns)), (batch) => {
      const selection = this.selection(table, columns, batch);
      return this.tx.$executeRaw`DELETE FROM ${quoted(table)} WHERE (${join(columns.map(quoted))}) IN (${selection})`;
    });
  }

  /** The next batch is put together while the database works on the last. */
  private async forEach(batches: AsyncIterator<string>, run: (batch: string) => Promise<number>): Promise<void> {
    for (let batch = await batches.next(); !batch.done;) {
      const [count, next] = await Promise.all([run(batch.value), batches.next()]);
      this.onRowsSaved?.(count);
      batch = next;
    }
  }

  /** SQLite takes a row as an array, which is half the text. PostgreSQL needs the names to know the types. */
  private encoder(columns: readonly string[], onlyFields?: readonly string[]): (row: object) => string {
    return this.dialect === 'sqlite'
      ? (row) => JSON.stringify(columns.map((column) => (row as Record<string, unknown>)[column]))
      : (row) => JSON.stringify(row, onlyFields as string[] | undefined);
  }

  private selection(table: string, columns: readonly string[], batch: string): Sql {
    return this.dialect === 'sqlite'
      ? sql`SELECT ${join(columns.map((_, at) => raw(`value ->> ${at}`)))} FROM jsonb_each(${batch})`
      : sql`SELECT ${join(columns.map(quoted))} FROM json_populate_recordset(NULL::${quoted(table)}, ${batch}::json)`;
  }
}

async function* jsonBatches(rows: Iterable<object>, encode: (row: object) => string): AsyncGenerator<string> {
  const pacer = new Pacer();
  let batch = '';
  for (const row of rows) {
    batch += (batch ? ',' : '[') + encode(row);
    if (pacer.isDue) await pacer.pause();
    if (batch.length < BATCH_CHARACTERS) continue;
    yield `${batch}]`;
    batch = '';
  }
  if (batch) yield `${batch}]`;
}
