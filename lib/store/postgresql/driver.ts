import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { memo } from '@/lib/evaluator/memo';
import { LOCK_WAIT_MS, TRANSACTION_LIMITS, type Db, type Driver, type PrismaClient } from '../db';
import { PrismaClient as PostgresqlClient } from '../generated/postgresql/client';
import { migrate } from '../migrate';
import { connectPostgresql } from './connection';
import { sharingReads } from './shared-reads';
import { settingsFor, Watchdog } from './watchdog';

/** After which PostgreSQL ends the transaction of a frozen or vanished instance, for which every writer waits. */
const IDLE_TRANSACTION_MS = 60_000;

export async function migratePostgresql(url: string): Promise<void> {
  await migrate(await connectPostgresql(url));
}

export async function openPostgresql(url: string): Promise<Driver> {
  await migratePostgresql(url);
  const pool = new pg.Pool({
    ...settingsFor(url),
    lock_timeout: LOCK_WAIT_MS,
    idle_in_transaction_session_timeout: IDLE_TRANSACTION_MS,
  });
  // A connection that breaks fails its queries, and that is where it is reported.
  pool.on('error', () => undefined);
  new Watchdog(url).watchPool(pool);
  const client = new PostgresqlClient({ adapter: new PrismaPg(pool, { disposeExternalPool: true }) });
  const names = new Map<string, string>();
  // Both clients come from one schema; their types differ only in options that we do not use.
  return {
    dialect: 'postgresql',
    client: client as unknown as PrismaClient,
    quickRow: sharingReads(async (text, values) => {
      const name = memo(names, text, () => `quick${names.size}`);
      return (await pool.query({ name, text, values: [...values] })).rows[0] as unknown;
    }),
    keepingWritersOut,
    close: () => client.$disconnect(),
    snapshot: (work) =>
      client.$transaction((db) => work(db as unknown as Db), {
        ...TRANSACTION_LIMITS,
        isolationLevel: 'RepeatableRead',
      }),
  };
}

async function keepingWritersOut<Result>(tx: Db, work: () => Promise<Result>): Promise<Result> {
  await tx.$executeRaw`LOCK TABLE "Revision" IN SHARE ROW EXCLUSIVE MODE`;
  // A long plan must not look like a frozen instance. If this fails, so does the transaction's next query.
  const heartbeat = setInterval(() => void tx.$queryRaw`SELECT 1`.catch(() => undefined), IDLE_TRANSACTION_MS / 12);
  try {
    return await work();
  } finally {
    clearInterval(heartbeat);
  }
}
