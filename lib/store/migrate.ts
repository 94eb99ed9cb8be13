import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Umzug } from 'umzug';
import { fail } from '@/lib/evaluator/errors';
import type { Dialect } from './db';
import { PACKAGE_ROOT } from './package-root';

/** Kept by the migrations themselves, and so not in the Prisma schema. */
export const MIGRATIONS_TABLE = '_migrations';

/** One plain connection, since a migration is a script of many statements. */
export interface MigrationTarget {
  readonly dialect: Dialect;
  /** Begins a transaction that keeps every other migrating process waiting. */
  readonly beginExclusively: string;
  /** Gives a row if the table of migrations exists. */
  readonly findMigrationsTable: string;
  run(script: string): unknown;
  firstColumn(query: string): string[] | Promise<string[]>;
}

export function migrationsFolder(dialect: Dialect): string {
  return join(PACKAGE_ROOT, 'prisma', 'migrations', dialect);
}

/** Applies what is pending, all or nothing. After a failure, closing the connection rolls back. */
export async function migrate(target: MigrationTarget): Promise<void> {
  const folder = migrationsFolder(target.dialect);
  const known = readdirSync(folder).sort();
  const umzug = new Umzug({
    logger: undefined,
    migrations: known.map((name) => ({
      name,
      up: async () => await target.run(readFileSync(join(folder, name), 'utf8')),
    })),
    storage: {
      executed: () => appliedMigrations(target, known),
      logMigration: async ({ name }) => void (await target.run(`INSERT INTO ${MIGRATIONS_TABLE} VALUES ('${name}')`)),
      unlogMigration: () => Promise.reject(new Error('Migrations are never undone.')),
    },
  });
  // Looked at before locking, so that a start does not wait for someone's long write.
  if ((await umzug.pending()).length === 0) return;
  await target.run(target.beginExclusively);
  await target.run(`CREATE TABLE IF NOT EXISTS ${MIGRATIONS_TABLE} (name TEXT NOT NULL PRIMARY KEY)`);
  await umzug.up();
  await target.run('COMMIT');
}

async function appliedMigrations(target: MigrationTarget, known: readonly string[]): Promise<string[]> {
  if ((await target.firstColumn(target.findMigrationsTable)).length === 0) return [];
  const applied = await target.firstColumn(`SELECT name FROM ${MIGRATIONS_TABLE}`);
  const unknown = applied.find((name) => !known.includes(name));
  if (unknown) {
    fail(
      'UNAVAILABLE',
      `The database is newer than this program (it has the migration ${unknown}). Upgrade Grantline.`,
    );
  }
  return applied;
}
