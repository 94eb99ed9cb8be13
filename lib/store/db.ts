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
  /** Every query of `work` sees the same committed state, and no writer waits for it. */
  snapshot<Result>(work: (db: Db) => Promise<Result>): Promise<Result>;
}

/** How long a write waits for another, such as a large import, to end. */
export const LOCK_WAIT_MS = 120_000;

export const TRANSACTION_LIMITS = { maxWait: LOCK_WAIT_MS, timeout: 3_600_000 };
