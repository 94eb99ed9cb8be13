import { isDeepStrictEqual } from 'node:util';
import { fail } from '@/lib/evaluator/errors';
import type { Settings } from '@/lib/server/settings';
import { headOn, withConnection } from '@/lib/store/connect';
import type { Connection, Table } from '@/lib/store/db';
import { appliedMigrations, applyMigrations, MIGRATIONS_TABLE, requireKnown } from '@/lib/store/migrate';
import type { Copied } from './backup';
import { failDamaged, headerSchema, readBackupFile, type BackupHeader } from './file';
import { restoreSecret } from './secret';
import { tablesAt } from './tables';

/** In one transaction: makes the tables as they were in the backup's version, fills them, and upgrades them. */
export async function restore(settings: Settings, path: string): Promise<Copied> {
  const { rows, ...header } = await inspect(path);
  const { version, madeAt, revision, hash } = header;
  const tables = new Map(header.tables.map((table) => [table.name, table]));
  return withConnection(settings, async (connection) => {
    await connection.run(connection.beginExclusively);
    await clear(connection);
    await applyMigrations(connection, version);
    await readBackupFile(path, async (again, batches) => {
      if (!isDeepStrictEqual(again, header)) failDamaged(path);
      for await (const batch of batches) await connection.insert(tables.get(batch.table) as Table, batch.rows);
    });
    // Without statistics, PostgreSQL would plan its first queries for empty tables.
    if (connection.dialect === 'postgresql') await connection.run(`ANALYZE ${namesOf(header.tables).join()}`);
    await applyMigrations(connection);
    const notes = restoreSecret(settings, header.secret);
    await connection.run('COMMIT');
    return { madeAt, revision, hash, rows, notes };
  });
}

/** Reads the whole file before the database is touched, so that damage is reported as damage. */
function inspect(path: string): Promise<BackupHeader & { rows: number }> {
  return readBackupFile(path, async (found, batches) => {
    const named = new Set<string>();
    let rows = 0;
    for await (const batch of batches) {
      named.add(batch.table);
      rows += batch.rows?.length;
    }
    requireKnown('backup', 'sqlite', found.version);
    const header = headerSchema.safeParse(found).data ?? failDamaged(path);
    if (!isDeepStrictEqual(header.tables, tablesAt(header.version))) {
      fail('INVALID', `The tables of ${path} are not those of its version, ${header.version}. Nothing was restored.`);
    }
    for (const { name } of header.tables) named.delete(name);
    return named.size > 0 || Number.isNaN(rows) ? failDamaged(path) : { ...header, rows };
  });
}

/** A server that was started and never set up has left tables, which hold at most its set-up link. */
async function clear(connection: Connection): Promise<void> {
  const version = (await appliedMigrations(connection)).at(-1);
  if (version === undefined) return;
  // A set-up must not come between the look and the drop. In SQLite the transaction has kept it out already.
  if (connection.dialect === 'postgresql') await connection.run('LOCK TABLE "Revision" IN SHARE ROW EXCLUSIVE MODE');
  const head = await headOn(connection);
  if (head) {
    fail(
      'NOT_EMPTY',
      `The database holds an installation, at revision ${head.revision}. Point GRANTLINE_DATA_DIR or DATABASE_URL at an empty one.`,
    );
  }
  for (const name of [...namesOf(tablesAt(version)).reverse(), MIGRATIONS_TABLE])
    await connection.run(`DROP TABLE ${name}`);
}

function namesOf(tables: readonly Table[]): string[] {
  return tables.map(({ name }) => `"${name}"`);
}
