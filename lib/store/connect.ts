import { existsSync } from 'node:fs';
import { fail } from '@/lib/evaluator/errors';
import type { Connection, DatabaseLocation } from './db';
import { failToOpen, failUnavailable } from './failures';
import type { Head } from './log/read';
import { connectPostgresql } from './postgresql/connection';
import { connectSqlite, sqliteFile } from './sqlite/connection';

/** Works on the database as it is, without migrating it. What `work` has not committed is rolled back. */
export async function withConnection<Result>(
  location: DatabaseLocation,
  work: (connection: Connection) => Promise<Result>,
): Promise<Result> {
  let connection: Connection;
  try {
    connection = location.databaseUrl ? await connectPostgresql(location.databaseUrl) : connectSqlite(location.dataDir);
  } catch (error) {
    return failToOpen(location, error);
  }
  try {
    return await work(connection).catch(failUnavailable);
  } finally {
    await connection.close();
  }
}

/** Null until the installation is set up. */
export async function headOn(connection: Connection): Promise<Head | null> {
  if (!(await connection.hasTable('Revision'))) return null;
  const [revision] = (await connection.firstColumn('SELECT max("id") FROM "Revision"')) as [number | null];
  if (revision === null) return null;
  const [hash] = await connection.firstColumn(`SELECT "hash" FROM "Revision" WHERE "id" = ${revision}`);
  return { revision, hash: hash as string };
}

/** So that a mistyped setting does not make a new, empty database, and then pass for its backup or its check. */
export async function requireInstallation(location: DatabaseLocation): Promise<void> {
  const { dataDir, databaseUrl } = location;
  if ((databaseUrl || existsSync(sqliteFile(dataDir))) && (await withConnection(location, headOn))) return;
  fail('INVALID', `There is no installation in ${databaseUrl ? 'the database that DATABASE_URL names' : dataDir}.`);
}
