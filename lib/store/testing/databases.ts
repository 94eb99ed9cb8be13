import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import type { DatabaseLocation } from '../db';

/** A PostgreSQL on which tests may create and drop databases. Without it they run on SQLite. */
export const TEST_DATABASE_URL = process.env.GRANTLINE_TEST_DATABASE_URL;

/** A database with nothing in it, not even tables. */
export async function scratchDatabase(serverUrl: string | undefined) {
  const location: DatabaseLocation = { dataDir: mkdtempSync(join(tmpdir(), 'grantline-')) };
  const name = `grantline_${randomUUID().replaceAll('-', '')}`;
  if (serverUrl) {
    await runOn(serverUrl, `CREATE DATABASE ${name}`);
    location.databaseUrl = Object.assign(new URL(serverUrl), { pathname: name }).href;
  }
  async function remove() {
    rmSync(location.dataDir, { recursive: true, force: true });
    if (serverUrl) await runOn(serverUrl, `DROP DATABASE ${name} WITH (FORCE)`);
  }
  return { location, remove };
}

export async function runOn(url: string, statement: string) {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}
