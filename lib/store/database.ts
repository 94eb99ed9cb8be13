import { GrantlineError, isGrantlineError } from '@/lib/evaluator/errors';
import { TRANSACTION_LIMITS, type DatabaseLocation, type Db, type Dialect, type Driver, type PrismaClient } from './db';

/** Prisma's codes for a duplicate key and a missing row, which are answers and not failures. */
const ANSWERS: readonly unknown[] = ['P2002', 'P2025'];

/** A migrated database of either kind, whose failures are all `UNAVAILABLE`. */
export class Database {
  readonly dialect: Dialect;
  private readonly client: PrismaClient;

  private constructor(private readonly driver: Driver) {
    this.dialect = driver.dialect;
    this.client = driver.client.$extends({
      query: { $allOperations: ({ args, query }): Promise<unknown> => query(args).catch(failUnavailable) },
    }) as unknown as PrismaClient;
  }

  static async open({ dataDir, databaseUrl }: DatabaseLocation): Promise<Database> {
    try {
      return new Database(
        databaseUrl
          ? await (await import('./postgresql/driver')).openPostgresql(databaseUrl)
          : await (await import('./sqlite/driver')).openSqlite(dataDir),
      );
    } catch (error) {
      if (isGrantlineError(error)) throw error;
      const { message, code } = error as NodeJS.ErrnoException;
      const where = databaseUrl ? 'that DATABASE_URL names' : `in ${dataDir}`;
      throw new GrantlineError('UNAVAILABLE', `Cannot open the database ${where}: ${message || code}`);
    }
  }

  get db(): Db {
    return this.client;
  }

  /** What `work` throws rolls the transaction back, and is passed on as it is. */
  async transaction<Result>(work: (tx: Db) => Promise<Result>): Promise<Result> {
    let thrown: unknown;
    async function watched(tx: Db): Promise<Result> {
      try {
        return await work(tx);
      } catch (error) {
        throw (thrown = error);
      }
    }
    try {
      return await this.client.$transaction(watched, TRANSACTION_LIMITS);
    } catch (error) {
      if (error === thrown) throw error;
      return failUnavailable(error);
    }
  }

  snapshot<Result>(work: (db: Db) => Promise<Result>): Promise<Result> {
    return this.driver.snapshot(work).catch(failUnavailable);
  }

  close(): Promise<void> {
    return this.driver.client.$disconnect();
  }
}

function failUnavailable(error: unknown): never {
  const { name, code } = error as NodeJS.ErrnoException;
  if (isGrantlineError(error) || name === 'PrismaClientValidationError' || ANSWERS.includes(code)) throw error;
  throw Object.assign(
    new GrantlineError('UNAVAILABLE', 'The database failed or cannot be reached. Try again shortly.'),
    {
      cause: error,
    },
  );
}
