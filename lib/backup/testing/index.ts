import { join } from 'node:path';
import { readSettings, type Settings } from '@/lib/server/settings';
import { withConnection } from '@/lib/store/connect';
import type { DatabaseLocation, Row, Table } from '@/lib/store/db';
import { FACT_TABLES } from '@/lib/store/fact-tables';
import { knownMigrations } from '@/lib/store/migrate';
import { tablesAt } from '../tables';

export const LATEST = knownMigrations('sqlite').at(-1);
const FIXTURES = join(import.meta.dirname, 'fixtures');

export function fixtureOf(version: string) {
  return join(FIXTURES, version.replace(/\.sql$/, ''));
}

export function settingsAt({ dataDir, databaseUrl }: DatabaseLocation, env = {}): Settings {
  return readSettings({ GRANTLINE_DATA_DIR: dataDir, DATABASE_URL: databaseUrl, ...env });
}

/** These columns of these tables, in an order that does not depend on the database. */
export function contentsAt(location: DatabaseLocation, tables: readonly Table[] = tablesAt(LATEST)) {
  return withConnection(location, async (connection) => {
    await connection.run(connection.beginSnapshot);
    const contents: Record<string, string[]> = {};
    for (const table of tables) {
      const rows: Row[] = [];
      for await (const batch of connection.rowsOf(table)) rows.push(...batch);
      contents[table.name] = rows.map((row) => JSON.stringify(row)).sort();
    }
    return contents;
  });
}

const SAMPLES = { INTEGER: 1, BIGINT: Number.MAX_SAFE_INTEGER, BOOLEAN: true, DATETIME: '2030-01-02T03:04:05.678Z' };

/** One made-up row for each empty table but the facts', so that a test leaves no table out. */
export async function fillEmptyTables(location: DatabaseLocation, text: string) {
  const contents = await contentsAt(location);
  const facts = Object.values(FACT_TABLES).map(({ name }) => name);
  await withConnection(location, async (connection) => {
    for (const table of tablesAt(LATEST)) {
      if (contents[table.name].length > 0 || facts.includes(table.name)) continue;
      const row = table.columns.map(({ type }) => SAMPLES[type] ?? text);
      const request = table.columns.findIndex(({ name }) => name === 'requestId');
      if (request >= 0) [row[request] = text] = await connection.firstColumn('SELECT id FROM "AccessRequest"');
      await connection.insert(table, [row]);
    }
  });
}
