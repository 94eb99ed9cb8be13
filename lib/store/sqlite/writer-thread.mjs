// @ts-check
// SQLite calls block, so the connection that writes, and waits for the write lock, lives in this worker thread.
import { parentPort, workerData } from 'node:worker_threads';
import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import { isDriverAdapterError } from '@prisma/driver-adapter-utils';
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';

/** @import { SqlQuery } from '@prisma/driver-adapter-utils' */

const connection = await new PrismaBetterSqlite3(workerData).connect();
// In WAL mode the default does not sync a commit.
await connection.executeScript('PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 67108864');
// Up to 256 MB, which only a large write fills. With less, the log's indexes thrash.
await connection.executeScript('PRAGMA cache_size = -262144');

/**
 * Comlink would drop the `cause` of an Error, which is where Prisma looks; it passes a plain object whole.
 * @param {unknown} error
 * @returns {Promise<never>}
 */
function rejectWhole(error) {
  return Promise.reject(
    isDriverAdapterError(error) ? { name: error.name, message: error.message, cause: error.cause } : error,
  );
}

expose(
  {
    queryRaw: (/** @type {SqlQuery} */ query) => connection.queryRaw(query).catch(rejectWhole),
    executeRaw: (/** @type {SqlQuery} */ query) => connection.executeRaw(query).catch(rejectWhole),
    dispose: () => connection.dispose(),
  },
  nodeEndpoint(/** @type {import('node:worker_threads').MessagePort} */ (parentPort)),
);
