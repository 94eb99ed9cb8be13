import { GrantlineError, isGrantlineError } from '@/lib/evaluator/errors';
import type { DatabaseLocation } from './db';

/** Prisma's codes for a duplicate key and a missing row, which are answers and not failures. */
const ANSWERS: readonly unknown[] = ['P2002', 'P2025'];
const DISK_FULL: readonly unknown[] = ['SQLITE_FULL', 'SQLITE_IOERR_SHMSIZE', '53100'];

export const UNREACHABLE = 'The database failed or cannot be reached. Try again shortly.';
export const UNCONFIRMED =
  'The database did not confirm the change, so it is saved whole or not at all. Look before you try again.';

interface DriverError {
  code?: string;
  cause?: { originalCode?: string };
  meta?: { driverAdapterError?: DriverError };
}

/** Prisma wraps a query's error once more than a commit's, and a plain connection's not at all. */
function isDiskFull(error: DriverError): boolean {
  return DISK_FULL.includes((error.meta?.driverAdapterError ?? error).cause?.originalCode ?? error.code);
}

export function failUnavailable(error: unknown, message = UNREACHABLE): never {
  const { name, code } = error as NodeJS.ErrnoException;
  if (isGrantlineError(error) || name === 'PrismaClientValidationError' || ANSWERS.includes(code)) throw error;
  const told = isDiskFull(error as DriverError)
    ? "The database's disk is full, and nothing was saved. Free some space and try again."
    : message;
  throw Object.assign(new GrantlineError('UNAVAILABLE', told), { cause: error });
}

export function failToOpen({ dataDir, databaseUrl }: DatabaseLocation, error: unknown): never {
  if (isGrantlineError(error)) throw error;
  const { message, code } = error as NodeJS.ErrnoException;
  const where = databaseUrl ? 'that DATABASE_URL names' : `in ${dataDir}`;
  throw new GrantlineError('UNAVAILABLE', `Cannot open the database ${where}: ${message || code}`);
}
