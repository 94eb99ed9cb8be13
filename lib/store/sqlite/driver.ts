import { statSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { fail } from '@/lib/evaluator/errors';
import { memo } from '@/lib/evaluator/memo';
import { TRANSACTION_LIMITS, type Driver } from '../db';
import { PrismaClient } from '../generated/sqlite/client';
import { migrate } from '../migrate';
import { readOnlyAdapter, splitAdapter } from './adapter';
import { connectSqlite, sqliteFile } from './connection';

/** Makes or upgrades the database, and gives its path. */
export async function migrateSqlite(dataDir: string): Promise<string> {
  await migrate(connectSqlite(dataDir));
  return sqliteFile(dataDir);
}

export async function openSqlite(dataDir: string): Promise<Driver> {
  const file = await migrateSqlite(dataDir);
  const { ino } = statSync(file);
  const client = new PrismaClient({ adapter: splitAdapter(file) });
  const quick = new Sqlite(file, { readonly: true });
  const prepared = new Map<string, Sqlite.Statement>();
  return {
    dialect: 'sqlite',
    client,
    quickRow: (query, values) =>
      memo(prepared, query, () => quick.prepare(query)).get(
        Object.fromEntries(values.map((value, index) => [index + 1, value])),
      ),
    // SQLite would go on with a file that has lost its name, and that nobody else can see.
    beforeQuery() {
      if (statSync(file, { throwIfNoEntry: false })?.ino === ino) return;
      fail('UNAVAILABLE', 'The database file was removed or replaced. Restart Grantline to load it.');
    },
    // Every transaction begins by taking the one write lock.
    keepingWritersOut: (_, work) => work(),
    async snapshot(work) {
      const reader = new PrismaClient({ adapter: readOnlyAdapter(file) });
      try {
        return await reader.$transaction(work, TRANSACTION_LIMITS);
      } finally {
        await reader.$disconnect();
      }
    },
    async close() {
      quick.close();
      await client.$disconnect();
    },
  };
}
