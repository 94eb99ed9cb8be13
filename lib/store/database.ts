import { TRANSACTION_LIMITS, type DatabaseLocation, type Db, type Dialect, type Driver, type PrismaClient } from './db';
import { failToOpen, failUnavailable, UNCONFIRMED, UNREACHABLE } from './failures';

/** A migrated database of either kind, whose failures are all `UNAVAILABLE`. */
export class Database {
  readonly dialect: Dialect;
  private readonly client: PrismaClient;

  private constructor(private readonly driver: Driver) {
    this.dialect = driver.dialect;
    this.client = driver.client.$extends({
      query: {
        async $allOperations({ args, query }): Promise<unknown> {
          driver.beforeQuery?.();
          return query(args).catch(failUnavailable);
        },
      },
    }) as unknown as PrismaClient;
  }

  static async open(location: DatabaseLocation): Promise<Database> {
    const { dataDir, databaseUrl } = location;
    try {
      return new Database(
        databaseUrl
          ? await (await import('./postgresql/driver')).openPostgresql(databaseUrl)
          : await (await import('./sqlite/driver')).openSqlite(dataDir),
      );
    } catch (error) {
      return failToOpen(location, error);
    }
  }

  get db(): Db {
    return this.client;
  }

  /** The first row, read no earlier than this call. Its numbers may come as text. */
  async quickRow<Row>(query: string, ...values: string[]): Promise<Row | undefined> {
    try {
      this.driver.beforeQuery?.();
      return (await this.driver.quickRow(query, values)) as Row | undefined;
    } catch (error) {
      return failUnavailable(error);
    }
  }

  /** What `work` throws rolls the transaction back, and is passed on as it is. */
  async transaction<Result>(work: (tx: Db) => Promise<Result>): Promise<Result> {
    let thrown: unknown;
    let isCommitting = false;
    async function watched(tx: Db): Promise<Result> {
      try {
        const result = await work(tx);
        isCommitting = true;
        return result;
      } catch (error) {
        throw (thrown = error);
      }
    }
    try {
      return await this.client.$transaction(watched, TRANSACTION_LIMITS);
    } catch (error) {
      if (error === thrown) throw error;
      return failUnavailable(error, isCommitting ? UNCONFIRMED : UNREACHABLE);
    }
  }

  /** A transaction during which no other adds to the log. */
  transactionAlone<Result>(work: (tx: Db) => Promise<Result>): Promise<Result> {
    return this.transaction((tx) => this.driver.keepingWritersOut(tx, () => work(tx)));
  }

  snapshot<Result>(work: (db: Db) => Promise<Result>): Promise<Result> {
    return this.driver.snapshot(work).catch(failUnavailable);
  }

  close(): Promise<void> {
    return this.driver.close();
  }
}
