import type { Prisma, PrismaClient } from './generated/sqlite/client';

export type { Prisma, PrismaClient };
export type {
  AccessRequest as AccessRequestRow,
  ApiToken as ApiTokenRow,
  Change as ChangeRow,
  OneTimeLink as OneTimeLinkRow,
  RequestApproval as RequestApprovalRow,
  Revision as RevisionRow,
} from './generated/sqlite/client';

/** A Prisma client, inside a transaction or not. Both generated clients have this type. */
export type Db = Prisma.TransactionClient;

export type Dialect = 'sqlite' | 'postgresql';

/** SQLite lives in `dataDir`, and is used unless `databaseUrl` names a PostgreSQL. */
export interface DatabaseLocation {
  dataDir: string;
  databaseUrl?: string;
}

/** What differs between the two databases. */
export interface Driver {
  readonly dialect: Dialect;
  readonly client: PrismaClient;
  /** Fails if the client would answer from what is no longer the database. */
  beforeQuery?(): void;
  /** For the few queries that every request makes: prepared once, and past Prisma. Parameters are `$1` and so on. */
  quickRow(query: string, values: readonly string[]): unknown;
  /** Every query of `work` sees the same committed state, and no writer waits for it. */
  snapshot<Result>(work: (db: Db) => Promise<Result>): Promise<Result>;
  /** From before `work` until `tx` ends, every other writer of the log waits. Readers do not. */
  keepingWritersOut<Result>(tx: Db, work: () => Promise<Result>): Promise<Result>;
  close(): Promise<void>;
}

/** One plain connection, for scripts of many statements and for tables as they were in any version. */
export interface Connection {
  readonly dialect: Dialect;
  /** Begins a transaction that keeps every other migrating process waiting. */
  readonly beginExclusively: string;
  /** Begins a transaction that sees one committed state, and for which no writer waits. */
  readonly beginSnapshot: string;
  run(script: string): unknown;
  hasTable(name: string): boolean | Promise<boolean>;
  firstColumn(query: string): unknown[] | Promise<unknown[]>;
  /** Some at a time, in a transaction. */
  rowsOf(table: Table): Iterable<Row[]> | AsyncIterable<Row[]>;
  /** Ids that the database gives out afterwards come after these. */
  insert(table: Table, rows: readonly Row[]): unknown;
  /** Rolls back what is not committed. */
  close(): unknown;
}

export interface Table {
  name: string;
  /** `type` is as SQLite's migrations declare it. */
  columns: { name: string; type: string }[];
}

/** The same for both databases: a value for each column, with a `DATETIME` as ISO 8601 text in UTC. */
export type Row = (string | number | boolean | null)[];

export const ROWS_AT_A_TIME = 1000;

/** How long a write waits for another, such as a large import, to end. */
export const LOCK_WAIT_MS = 120_000;

export const TRANSACTION_LIMITS = { maxWait: LOCK_WAIT_MS, timeout: 3_600_000 };
