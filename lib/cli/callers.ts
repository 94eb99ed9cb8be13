import type { Caller } from '@/lib/gate/gate';
import { readSettings } from '@/lib/server/settings';
import type { Store } from '@/lib/store/store';

export interface CallerOptions {
  as?: string;
  workspace?: string;
}

/** Opens the database, and closes it afterwards. */
export async function withStore<Result>(work: (store: Store) => Promise<Result>): Promise<Result> {
  // Loaded late, so that `--help` does not wait for Prisma.
  const { openStore } = await import('@/lib/server/operator');
  const store = await openStore(readSettings(process.env));
  try {
    return await work(store);
  } finally {
    await store.close();
  }
}

/** The same for changes, made as the first admin or `--as` someone. */
export function withAuthor<Result>(
  { as, workspace }: CallerOptions,
  work: (caller: Caller) => Promise<Result>,
): Promise<Result> {
  return withStore(async (store) => {
    const { operatorOf } = await import('@/lib/server/operator');
    return work({ ...(await operatorOf(store, as)), workspace });
  });
}

/** The same for questions, which see everything. */
export function withAsker<Result>(
  { workspace }: Pick<CallerOptions, 'workspace'>,
  work: (caller: Caller) => Promise<Result>,
): Promise<Result> {
  return withAuthor({ workspace }, (caller) => work({ ...caller, seesAll: true }));
}
