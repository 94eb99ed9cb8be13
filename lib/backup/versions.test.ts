import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { createSessions } from '@/lib/auth/sessions';
import { holderOf } from '@/lib/auth/tokens';
import type { DatabaseLocation } from '@/lib/store/db';
import { knownMigrations } from '@/lib/store/migrate';
import { sqliteFile } from '@/lib/store/sqlite/connection';
import { createTestDatabase } from '@/lib/store/testing';
import { runOn } from '@/lib/store/testing/databases';
import { verify } from '@/lib/store/verify/verify';
import { headerSchema, readBackupFile } from './file';
import { restore } from './restore';
import { tablesAt } from './tables';
import { contentsAt, fixtureOf, settingsAt } from './testing';
import { readersIn } from './testing/answers';

it('has each version for both databases', () => {
  expect(knownMigrations('postgresql')).toEqual(knownMigrations('sqlite'));
});

// A new migration fails here until `npm run fixture` has stored it. The fixtures of earlier ones are never remade.
describe.each(knownMigrations('sqlite'))('version %s', (version) => {
  const stored = (name: string) => join(fixtureOf(version), name);
  const unpacked = (name: string) => gunzipSync(readFileSync(stored(name)));
  const ways = {
    backup: (location: DatabaseLocation) => restore(settingsAt(location), stored('backup.jsonl.gz')),
    database: ({ databaseUrl, dataDir }: DatabaseLocation) =>
      databaseUrl
        ? runOn(databaseUrl, unpacked('postgresql.sql.gz').toString())
        : writeFileSync(sqliteFile(dataDir), unpacked('sqlite.db.gz')),
  };

  it.each(Object.keys(ways))('opens whole from a stored %s', async (way) => {
    const { madeAt, revision, hash, adminId, secret, password, cookie, token, readers } = JSON.parse(
      readFileSync(stored('expected.json'), 'utf8'),
    );
    const tables = tablesAt(version);
    const contents = await readBackupFile(stored('backup.jsonl.gz'), async (header, batches) => {
      expect(headerSchema.parse(header).tables, 'The migration has changed since `npm run fixture`').toEqual(tables);
      const rows: Record<string, string[]> = Object.fromEntries(tables.map(({ name }) => [name, []]));
      for await (const batch of batches) rows[batch.table].push(...batch.rows.map((row) => JSON.stringify(row)));
      for (const list of Object.values(rows)) list.sort();
      return rows;
    });
    const { location, open, dispose } = await createTestDatabase();
    onTestFinished(dispose);
    await ways[way](location);
    vi.setSystemTime(madeAt);
    onTestFinished(() => void vi.useRealTimers());
    const store = await open();

    expect(await contentsAt(location, tables)).toEqual(contents);
    expect(await verify(store.database)).toMatchObject({ problems: [], revision, hash });
    expect(await readersIn(store)).toEqual(readers);
    expect(await holderOf(store, token)).toBe(adminId);
    const sessions = createSessions(store, { url: 'http://127.0.0.1', secret });
    expect(await sessions.principalIdOf(new Headers({ cookie }))).toBe(adminId);
    expect(await sessions.open(adminId, password)).not.toBeNull();
  });
});
