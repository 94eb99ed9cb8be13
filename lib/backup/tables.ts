import Sqlite from 'better-sqlite3';
import type { Table } from '@/lib/store/db';
import { knownMigrations, migrationScript } from '@/lib/store/migrate';

/**
 * The tables of a version of the format, each after those that it refers to. They come from running the migrations,
 * so that none is forgotten, and no other program's table in the same PostgreSQL schema is touched.
 */
export function tablesAt(version: string): Table[] {
  const sqlite = new Sqlite();
  try {
    for (const name of knownMigrations('sqlite')) if (name <= version) sqlite.exec(migrationScript('sqlite', name));
    const names = sqlite.prepare<[], string>(
      `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*' ORDER BY name`,
    );
    const parents = sqlite.prepare<[string], string>('SELECT "table" FROM pragma_foreign_key_list(?)').pluck();
    const columns = sqlite.prepare<[string], Table['columns'][number]>('SELECT name, type FROM pragma_table_info(?)');
    const withAncestors = (name: string): string[] => [
      ...parents
        .all(name)
        .filter((parent) => parent !== name)
        .flatMap(withAncestors),
      name,
    ];
    return [...new Set(names.pluck().all().flatMap(withAncestors))].map((name) => ({
      name,
      columns: columns.all(name),
    }));
  } finally {
    sqlite.close();
  }
}
