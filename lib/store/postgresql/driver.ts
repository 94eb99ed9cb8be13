import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { LOCK_WAIT_MS, TRANSACTION_LIMITS, type Db, type Driver, type PrismaClient } from '../db';
import { PrismaClient as PostgresqlClient } from '../generated/postgresql/client';
import { migrate, MIGRATIONS_TABLE } from '../migrate';

const CONNECT_WAIT_MS = 10_000;

export async function migratePostgresql(url: string): Promise<void> {
  const connection = new pg.Client({ connectionString: url, connectionTimeoutMillis: CONNECT_WAIT_MS });
  await connection.connect();
  try {
    await migrate({
      dialect: 'postgresql',
      beginExclusively: `BEGIN; SELECT pg_advisory_xact_lock(hashtext('grantline migrations'))`,
      findMigrationsTable: `SELECT tablename FROM pg_tables WHERE schemaname = current_schema() AND tablename = '${MIGRATIONS_TABLE}'`,
      run: (script) => connection.query(script),
      firstColumn: async (text) => (await connection.query<[string]>({ text, rowMode: 'array' })).rows.flat(),
    });
  } finally {
    await connection.end();
  }
}

export async function openPostgresql(url: string): Promise<Driver> {
  await migratePostgresql(url);
  const client = new PostgresqlClient({
    adapter: new PrismaPg({
      connectionString: url,
      connectionTimeoutMillis: CONNECT_WAIT_MS,
      lock_timeout: LOCK_WAIT_MS,
      keepAlive: true,
    }),
  });
  // Both clients come from one schema; their types differ only in options that we do not use.
  return {
    dialect: 'postgresql',
    client: client as unknown as PrismaClient,
    snapshot: (work) =>
      client.$transaction((db) => work(db as unknown as Db), {
        ...TRANSACTION_LIMITS,
        isolationLevel: 'RepeatableRead',
      }),
  };
}
