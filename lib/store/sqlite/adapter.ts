import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import type { SqlDriverAdapter, SqlDriverAdapterFactory, Transaction } from '@prisma/driver-adapter-utils';
import { Mutex } from 'async-mutex';
import { wrap } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';
import { LOCK_WAIT_MS } from '../db';
import { startThread } from '../thread';

type Writer = Pick<SqlDriverAdapter, 'queryRaw' | 'executeRaw' | 'dispose'>;

const IDENTITY = { provider: 'sqlite', adapterName: 'grantline-sqlite' } as const;

export function readOnlyAdapter(file: string): SqlDriverAdapterFactory {
  return new PrismaBetterSqlite3({ url: file, readonly: true });
}

/**
 * Prisma's own adapter has one connection, on which a plain query would see another request's uncommitted rows. This
 * one sends plain reads to a read-only connection, and everything else, one at a time, to a writing one in a worker.
 */
export function splitAdapter(file: string): SqlDriverAdapterFactory {
  return { ...IDENTITY, connect: () => connect(file) };
}

async function connect(file: string): Promise<SqlDriverAdapter> {
  const reader = await readOnlyAdapter(file).connect();
  const worker = startThread('lib/store/sqlite/writer-thread.mjs', {
    workerData: { url: file, timeout: LOCK_WAIT_MS },
  });
  const writer: Writer = wrap<Writer>(nodeEndpoint(worker));
  const turn = new Mutex();
  return {
    ...IDENTITY,
    queryRaw: (query) =>
      /^\s*(SELECT|WITH)\b/i.test(query.sql) ? reader.queryRaw(query) : turn.runExclusive(() => writer.queryRaw(query)),
    executeRaw: (query) => turn.runExclusive(() => writer.executeRaw(query)),
    executeScript: () => Promise.reject(new Error('Scripts run on a connection of their own.')),
    startTransaction: async () => begin(writer, await turn.acquire()),
    dispose: () =>
      turn.runExclusive(async () => {
        // The writer closes last, since only it can fold the write-ahead log into the file.
        await reader.dispose();
        await writer.dispose();
        await worker.terminate();
      }),
  };
}

async function begin(writer: Writer, release: () => void): Promise<Transaction> {
  async function run(sql: string): Promise<void> {
    await writer.executeRaw({ sql, args: [], argTypes: [] });
  }
  async function rollback(): Promise<void> {
    // After some errors, such as a full disk, SQLite has rolled back already.
    await run('ROLLBACK').catch(() => undefined);
    release();
  }
  async function runOrAbandon(sql: string): Promise<void> {
    try {
      await run(sql);
    } catch (error) {
      await rollback();
      throw error;
    }
  }

  // A deferred transaction that reads before it writes would fail, and not wait, when another process writes.
  await runOrAbandon('BEGIN IMMEDIATE');
  return {
    ...IDENTITY,
    options: { usePhantomQuery: true },
    queryRaw: (query) => writer.queryRaw(query),
    executeRaw: (query) => writer.executeRaw(query),
    commit: () => runOrAbandon('COMMIT').then(release),
    rollback,
  };
}
