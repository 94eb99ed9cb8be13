import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Umzug } from 'umzug';
import { fail } from '@/lib/evaluator/errors';
import type { Connection, Dialect } from './db';
import { PACKAGE_ROOT } from './package-root';

/** Kept by the migrations themselves, and so not in the Prisma schema. */
export const MIGRATIONS_TABLE = '_migrations';

export function migrationsFolder(dialect: Dialect): string {
  return join(PACKAGE_ROOT, 'prisma', 'migrations', dialect);
}

/** In order. The name of the last one applied is the version of a database's format, for either kind. */
export function knownMigrations(dialect: Dialect): string[] {
  return readdirSync(migrationsFolder(dialect)).sort();
}

export function migrationScript(dialect: Dialect, name: string): string {
  return readFileSync(join(migrationsFolder(dialect), name), 'utf8');
}

/** Applies what is pending, all or nothing, and closes the connection. */
export async function migrate(connection: Connection): Promise<void> {
  try {
    // Looked at before locking, so that a start does not wait for someone's long write.
    if ((await migrator(connection).pending()).length === 0) return;
    await connection.run(connection.beginExclusively);
    await applyMigrations(connection);
    await connection.run('COMMIT');
  } finally {
    await connection.close();
  }
}

/** In the caller's exclusive transaction: those that are pending, up to `version` or else all. */
export async function applyMigrations(connection: Connection, version?: string): Promise<void> {
  await connection.run(`CREATE TABLE IF NOT EXISTS ${MIGRATIONS_TABLE} (name TEXT NOT NULL PRIMARY KEY)`);
  await migrator(connection).up(version ? { to: version } : {});
}

/** In order. */
export async function appliedMigrations(connection: Connection): Promise<string[]> {
  if (!(await connection.hasTable(MIGRATIONS_TABLE))) return [];
  const applied = ((await connection.firstColumn(`SELECT name FROM ${MIGRATIONS_TABLE}`)) as string[]).sort();
  for (const name of applied) requireKnown('database', connection.dialect, name);
  return applied;
}

export function requireKnown(what: 'database' | 'backup', dialect: Dialect, migration: string): void {
  if (knownMigrations(dialect).includes(migration)) return;
  fail('UNAVAILABLE', `The ${what} is newer than this program (it has the migration ${migration}). Upgrade Grantline.`);
}

function migrator(connection: Connection): Umzug {
  const { dialect } = connection;
  return new Umzug({
    logger: undefined,
    migrations: knownMigrations(dialect).map((name) => ({
      name,
      up: async () => await connection.run(migrationScript(dialect, name)),
    })),
    storage: {
      executed: () => appliedMigrations(connection),
      logMigration: async ({ name }) =>
        void (await connection.run(`INSERT INTO ${MIGRATIONS_TABLE} VALUES ('${name}')`)),
      unlogMigration: () => Promise.reject(new Error('Migrations are never undone.')),
    },
  });
}
