import type { Settings } from '@/lib/server/settings';
import { headOn, requireInstallation, withConnection } from '@/lib/store/connect';
import type { Connection, Table } from '@/lib/store/db';
import { failUnavailable } from '@/lib/store/failures';
import type { Head } from '@/lib/store/log/read';
import { appliedMigrations } from '@/lib/store/migrate';
import { writeBackupFile, type Batch } from './file';
import { secretInUse, WITHOUT_SECRET } from './secret';
import { tablesAt } from './tables';

export interface Copied extends Head {
  madeAt: number;
  rows: number;
  notes: string[];
}

/** One snapshot of every table. It changes nothing, not even by migrating, so it is safe before an upgrade. */
export async function backup(settings: Settings, path: string): Promise<Copied> {
  await requireInstallation(settings);
  return withConnection(settings, async (connection) => {
    await connection.run(connection.beginSnapshot);
    const version = (await appliedMigrations(connection)).at(-1) as string;
    const tables = tablesAt(version);
    const about = { madeAt: Date.now(), ...((await headOn(connection)) as Head) };
    const secret = secretInUse(settings);
    const counted = { rows: 0 };
    await writeBackupFile(
      path,
      { format: 'grantline-backup', version, ...about, tables, secret },
      batchesOf(connection, tables, counted),
    );
    const notes = secret === null ? [WITHOUT_SECRET] : [];
    return { ...about, ...counted, notes };
  });
}

async function* batchesOf(
  connection: Connection,
  tables: readonly Table[],
  counted: { rows: number },
): AsyncGenerator<Batch> {
  try {
    for (const table of tables) {
      for await (const rows of connection.rowsOf(table)) {
        counted.rows += rows.length;
        yield { table: table.name, rows };
      }
    }
  } catch (error) {
    // The file's failure arrives here too, thrown in by the stream that it ends.
    if ((error as NodeJS.ErrnoException).syscall) throw error;
    failUnavailable(error);
  }
}
