import type { Change } from '@/lib/evaluator/facts';
import type { State } from '@/lib/evaluator/state/state';
import type { DetailReader } from './details';
import type { Actor, Draft } from './draft';

/** The way by which a change came in. */
export type Door = 'setup' | 'console' | 'api' | 'cli' | 'expiry' | 'sync';

export interface Author extends Actor {
  door: Door;
  /** Why, in the author's words or ours. */
  reason?: string;
  /** The access request that this change answers. */
  requestId?: string;
}

export interface WriteOptions {
  /** Plan and authorize, and save nothing. */
  dryRun?: boolean;
  /** `CONFLICT` unless this is the head revision. */
  expectRevision?: number;
  /** Told of each batch of rows that is written. What it throws undoes everything. */
  onRowsSaved?: (count: number) => void;
}

export interface Written<Result> {
  result: Result;
  /** The head afterwards. A plan without changes takes no revision. */
  revision: number;
  changes: Change[];
}

/** Where facts are kept: the database, or memory alone for scenario files. */
export interface Metastore {
  /** Milliseconds since the epoch. */
  now(): number;
  readDetails: DetailReader;
  /** Runs `work` on the head revision, which holds still for it. */
  read<Result>(work: (state: State) => Result | Promise<Result>): Promise<Result>;
  /** The one way to write. `plan` runs again if another writer got in first, so it must do nothing but plan. */
  write<Result>(
    author: Author,
    plan: (draft: Draft) => Result | Promise<Result>,
    options?: WriteOptions,
  ): Promise<Written<Result>>;
}
