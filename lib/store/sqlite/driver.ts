import Sqlite from 'better-sqlite3';
import { LOCK_WAIT_MS, TRANSACTION_LIMITS, type Driver } from '../db';
import { PrismaClient } from '../generated/sqlite/client';
import { migrate, MIGRATIONS_TABLE } from '../migrate';
import { privateFile } from '../private-file';
import { readOnlyAdapter, splitAdapter } from './adapter';

/** Makes or upgrades the database, and gives its path. */
export async function migrateSqlite(dataDir: string): Promise<string> {
  const file = privateFile(dataDir, 'grantline.db', (path) =>
    new Sqlite(path).exec('PRAGMA journal_mode = WAL').close(),
  );
  const connection = new Sqlite(file, { timeout: LOCK_WAIT_MS });
  try {
    // A migration rebuilds a table by dropping it, which must not cascade; inside a transaction this has no effect.
    connection.exec('PRAGMA foreign_keys = OFF; PRAGMA synchronous = FULL');
    await migrate({
      dialect: 'sqlite',
      beginExclusively: 'BEGIN IMMEDIATE',
      findMigrationsTable: `SELECT name FROM sqlite_schema WHERE name = '${MIGRATIONS_TABLE}'`,
      run: (script) => connection.exec(script),
      firstColumn: (query) => connection.prepare<[], string>(query).pluck().all(),
    });
  } finally {
    connection.close();
  }
  return file;
}

export async function openSqlite(dataDir: string): Promise<Driver> {
  const file = await migrateSqlite(dataDir);
  return {
    dialect: 'sqlite',
    client: new PrismaClient({ adapter: splitAdapter(file) }),
    async snapshot(work) {
      const client = new PrismaClient({ adapter: readOnlyAdapter(file) });
      try {
        return await client.$transaction(work, TRANSACTION_LIMITS);
      } finally {
        await client.$disconnect();
      }
    },
  };
}
