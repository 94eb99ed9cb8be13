import type { Caller } from '@/lib/gate/gate';
import { readSettings } from '@/lib/server/settings';

export interface CallerOptions {
  as?: string;
  workspace?: string;
}

/** Opens the database for changes, made as the first admin or `--as` someone, and closes it afterwards. */
export async function withAuthor<Result>(
  { as, workspace }: CallerOptions,
  work: (caller: Caller) => Promise<Result>,
): Promise<Result> {
  // Loaded late, so that `--help` does not wait for Prisma.
  const { openStore, operatorOf } = await import('@/lib/server/operator');
  const store = await openStore(readSettings(process.env));
  try {
    return await work({ ...(await operatorOf(store, as)), workspace });
  } finally {
    await store.close();
  }
}

/** The same for questions, which see everything. */
export function withAsker<Result>(
  { workspace }: Pick<CallerOptions, 'workspace'>,
  work: (caller: Caller) => Promise<Result>,
): Promise<Result> {
  return withAuthor({ workspace }, (caller) => work({ ...caller, seesAll: true }));
}
