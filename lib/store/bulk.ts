import { join, raw, sqltag as sql, type Sql } from '@prisma/client/runtime/client';
import type { Db, Dialect } from './db';

/** Prisma's `createMany` is some thirty times slower than one JSON parameter a batch. */
const BATCH_CHARACTERS = 500_000;

export function quoted(identifier: string): Sql {
  return raw(`"${identifier}"`);
}

/** Writes any number of rows in a transaction. Other work gets its turn between the batches. */
export class BulkWriter {
  constructor(
    private readonly tx: Db,
    private readonly dialect: Dialect,
  ) {}

  async insert<Row extends object>(
    table: string,
    columns: readonly (keyof Row & string)[],
    rows: Iterable<Row>,
  ): Promise<void> {
    for (const batch of jsonBatches(rows)) {
      const selection = this.selection(table, columns, batch);
      await this.tx.$executeRaw`INSERT INTO ${quoted(table)} (${join(columns.map(quoted))}) ${selection}`;
    }
  }

  /** Deletes the rows that equal one of `keys` in these columns. */
  async delete<Key extends object>(
    table: string,
    columns: readonly (keyof Key & string)[],
    keys: Iterable<Key>,
  ): Promise<void> {
    for (const batch of jsonBatches(keys, columns)) {
      const selection = this.selection(table, columns, batch);
      await this.tx.$executeRaw`DELETE FROM ${quoted(table)} WHERE (${join(columns.map(quoted))}) IN (${selection})`;
    }
  }

  private selection(table: string, columns: readonly string[], batch: string): Sql {
    return this.dialect === 'sqlite'
      ? sql`SELECT ${join(columns.map((column) => raw(`value ->> '${column}'`)))} FROM jsonb_each(${batch})`
      : sql`SELECT ${join(columns.map(quoted))} FROM json_populate_recordset(NULL::${quoted(table)}, ${batch}::json)`;
  }
}

function* jsonBatches(rows: Iterable<object>, onlyFields?: readonly string[]): Generator<string> {
  let batch = '';
  for (const row of rows) {
    batch += (batch ? ',' : '[') + JSON.stringify(row, onlyFields as string[] | undefined);
    if (batch.length < BATCH_CHARACTERS) continue;
    yield `${batch}]`;
    batch = '';
  }
  if (batch) yield `${batch}]`;
}
